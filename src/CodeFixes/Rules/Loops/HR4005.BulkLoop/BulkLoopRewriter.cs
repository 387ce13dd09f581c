using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class BulkLoopRewriter() : Rewriter(new BulkLoopAnalyzer(), "Replace the loop with one call")
{
    public override void Rewrite(Finding finding, Edit edit)
    {
        if (finding is not BulkLoop bulk)
        {
            WholeGridWriter.Write((WholeGrid)finding, edit);
            return;
        }

        var (loop, text) = (bulk.Loop, LoopText.For(edit, bulk.Loop));
        var calls = bulk.Calls.Select(call => Statement(call, bulk.Guard, text, edit));
        var moves = loop.LiveVariables.Select(variable => text.Assign(variable, loop.FinalValue(variable)));
        edit.ReplaceLoop(text, loop, bulk.Guard, Code.Lines(calls.Concat(moves)), bulk.Scratch);
    }

    private static string Statement(BulkCall call, CallGuard guard, LoopText text, Edit edit) => call switch
    {
        CopyCall copy => Copy(copy, guard, text),
        CountCall count => Count(count, guard, text, edit),
        { Range.IsArray: true } => OnArray(call, guard.ExtentOf(call.Range), text),
        FillCall fill => $"{text.Span(call.Range, guard.ExtentOf(call.Range))}.Fill({text.Of(fill.Value)});",
        _ => $"{text.Span(call.Range, guard.ExtentOf(call.Range))}.{call.Method}();",
    };

    /// <summary><c>Array.Fill</c>, <c>Array.Clear</c> or <c>Array.Reverse</c>.</summary>
    private static string OnArray(BulkCall call, Extent extent, LoopText text)
    {
        var range = call.Range;
        List<string> arguments = [text.Of(range.Buffer)];
        if (call is FillCall fill)
        {
            arguments.Add(text.Typed(fill.Value, range.ElementType));
        }

        if (extent is not { IsWhole: true, MayBeNull: false } || call is ClearCall { HasShortOverload: false })
        {
            arguments.AddRange([text.Sum(range.Low), text.Sum(extent.CountOf(range))]);
        }

        return $"{text.Type("System.Array")}.{call.Method}({string.Join(", ", arguments)});";
    }

    private static string Copy(CopyCall copy, CallGuard guard, LoopText text)
    {
        var (source, target) = (copy.Source, copy.Range);
        if (copy.UsesSpans)
        {
            string rest = text.Span(target, guard.ExtentOf(target) with { ReachesEnd = true });
            return $"{text.Span(source, guard.ExtentOf(source))}.CopyTo({rest});";
        }

        var (from, to, count) = (text.Sum(source.Low), text.Sum(target.Low), text.Sum(target.Count));
        if (source.IsString)
        {
            return $"{text.Receiver(source.Buffer)}.CopyTo({from}, {text.Of(target.Buffer)}, {to}, {count});";
        }

        string[] arguments = source.Low.Value == 0 && target.Low.Value == 0
            ? [text.Of(source.Buffer), text.Of(target.Buffer), count]
            : [text.Of(source.Buffer), from, text.Of(target.Buffer), to, count];
        return $"{text.Type("System.Array")}.Copy({string.Join(", ", arguments)});";
    }

    private static string Count(CountCall call, CallGuard guard, LoopText text, Edit edit)
    {
        var range = call.Range;
        string needle = text.Needle(call.Values.Needles[0], range.ElementType);
        string value = $"{text.Span(range, guard.ExtentOf(range))}.Count({needle})";
        if (call.Values.IsExcluded)
        {
            value = $"{Code.Operand(text.Sum(range.Count), Precedence.Additive)} - {value}";
        }

        return call.Declaration is { } declaration && guard.IsEmpty
            ? edit.Redeclare(declaration, value)
            : $"{text.Of(call.Counter)} += {value};";
    }
}
