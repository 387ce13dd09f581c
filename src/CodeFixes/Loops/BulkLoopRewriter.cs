using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Loops;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class BulkLoopRewriter() : Rewriter<BulkFinding>(new BulkLoopAnalyzer(), "Replace the loop with one call")
{
    protected override void Rewrite(BulkFinding finding, Edit edit)
    {
        if (finding is not BulkLoop bulk)
        {
            Rewrite((WholeGrid)finding, edit);
            return;
        }

        var (sweep, text) = (bulk.Sweep, LoopText.For(edit, bulk.Sweep));
        var moves = sweep.Cursors.Where(cursor => cursor.IsLive).Select(cursor => text.Assign(cursor, sweep.Final(cursor)));
        edit.ReplaceSweep(text, sweep, bulk.Guard, Code.Lines(bulk.Calls.Select(call => Statement(call, bulk, text, edit)).Concat(moves)), bulk.Scratch);
    }

    private static string Statement(BulkCall call, BulkLoop bulk, LoopText text, Edit edit)
    {
        var (stretch, extent) = (call.Stretch, bulk.Guard.ExtentOf(call.Stretch));
        string Array() => text.Type("System.Array");
        string Span(Stretch part) => text.Span(part, bulk.Guard.ExtentOf(part));
        var (buffer, low, count) = (text.Of(stretch.Buffer), text.Sum(stretch.Low), text.Sum(stretch.Count));
        string range = extent.IsWhole ? "" : $", {low}, {count}";
        return call switch
        {
            FillCall { Value: null } when stretch.IsArray => $"{Array()}.Clear({buffer}{(bulk.ClearsWholeArrays ? range : $", {low}, {count}")});",
            FillCall { Value: null } => $"{Span(stretch)}.Clear();",
            FillCall { Value: { } value } => stretch.IsArray ? $"{Array()}.Fill({buffer}, {text.Typed(value, stretch.ElementType)}{range});" : $"{Span(stretch)}.Fill({text.Of(value)});",
            ReverseCall => stretch.IsArray ? $"{Array()}.Reverse({buffer}{range});" : $"{Span(stretch)}.Reverse();",
            CopyCall { Source: { IsArray: true } source } when stretch.IsArray => source.Low.Value == 0 && stretch.Low.Value == 0
                ? $"{Array()}.Copy({text.Of(source.Buffer)}, {buffer}, {count});"
                : $"{Array()}.Copy({text.Of(source.Buffer)}, {text.Sum(source.Low)}, {buffer}, {low}, {count});",
            CopyCall { Source: { IsString: true } source } when stretch.IsArray => $"{text.Receiver(source.Buffer)}.CopyTo({text.Sum(source.Low)}, {buffer}, {low}, {count});",
            CopyCall copy => $"{Span(copy.Source)}.CopyTo({text.Span(stretch, extent, isOpenEnded: true)});",
            CountCall tally => (tally.Seed is { } seed && bulk.Guard.IsEmpty ? edit.TakeOver(seed) : $"{text.Of(tally.Counter)} += ")
                + (tally.Values.IsExcluded ? $"{Code.Operand(count, Precedence.Additive)} - " : "") + $"{Span(stretch)}.Count({text.Needle(tally.Values.Needles[0], stretch.ElementType)});",
            _ => throw new ArgumentOutOfRangeException(nameof(call)),
        };
    }

    private static void Rewrite(WholeGrid nest, Edit edit)
    {
        var text = new LoopText(edit, nest.Loop);
        var (grid, length) = (text.Of(nest.Grid), $"{text.Receiver(nest.Grid)}.Length");
        string origin = $"{text.Receiver(nest.Grid)}[{string.Join(", ", Enumerable.Repeat("0", nest.Rank))}]";
        string call = nest.Source is { } source ? $"{text.Type("System.Array")}.Copy({text.Of(source)}, {grid}, {length});"
            : nest.Value is { } value ? $"{text.Type("System.Runtime.InteropServices.MemoryMarshal")}.CreateSpan(ref {origin}, {length}).Fill({text.Of(value)});"
            : $"{text.Type("System.Array")}.Clear({grid}{(nest.ClearsWholeArrays ? "" : $", 0, {length}")});";
        string condition = string.Join(" && ", nest.MayBeOffset
            .SelectMany(array => Enumerable.Range(0, nest.Rank).Select(dimension => $"{text.Receiver(array)}.GetLowerBound({dimension}) == 0"))
            .Concat(nest is { Value: not null, MayBeEmpty: true } ? [$"{length} > 0"] : []));
        if (nest.MayBeOffset.Length == 0)
        {
            edit.ReplaceStatement(nest.Loop.Syntax, condition == "" ? call : edit.Block($"if ({condition})", call));
        }
        else
        {
            edit.KeepAsFallback(nest.Loop, condition, call);
        }
    }
}
