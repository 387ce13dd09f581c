using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Loops;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ElementwiseLoopRewriter() : Rewriter<ElementwiseLoop>(new ElementwiseLoopAnalyzer(), "Add a vector loop")
{
    protected override void Rewrite(ElementwiseLoop found, Edit edit)
    {
        var (sweep, text) = (found.Sweep, LoopText.For(edit, found.Sweep));
        var lanes = new LaneWriter(edit, text, found);
        text.LaneCount = lanes.Count;
        string condition = $"{lanes.Vector}.IsHardwareAccelerated" + (found.Guard() is { Count: > 0 } guard ? $" && {text.All(PlainTests.Of(guard))}" : "");

        // The loop goes on from wherever the vector loop stops, so what its header sets is set before both.
        var declarations = new List<string>();
        foreach (var cursor in sweep.Cursors.Where(cursor => cursor.HeaderStart is not null || cursor.Update is null))
        {
            string name = edit.LocalName(text.Scope, cursor.Update is null ? ["i", "index"] : [cursor.First.Value == 0 && cursor.Step > 0 ? "done" : "next", "resume"]);
            declarations.Add($"int {name} = {(cursor.HeaderStart is { } start ? text.Of(start) : "0")};");
            text.Name(cursor.Self, name);
            if (cursor.HeaderStart is null)
            {
                CountInstead(sweep, name, text, edit);
            }
            else
            {
                edit.Replace(cursor.HeaderStart.Syntax, name);
            }
        }

        var (index, limit) = (sweep.Cursors[sweep.Cursors.Count - 1], sweep.Limits[0]);
        var remaining = sweep.Count - ((Linear.Of(index.Self) - index.First) * index.Step);
        string test = index.Step > 0 && (remaining + Linear.Of(index.Self)).IsSameAs(limit.Bound)
            ? $"{text.Sum(Linear.Of(index.Self))} <= {Code.Operand(text.Sum(limit.Bound), Precedence.Additive)} - {lanes.Count}"
            : text.All([new FillsVector(remaining)]);
        string moves = string.Join(", ", sweep.Cursors.Select(cursor => $"{text.Sum(Linear.Of(cursor.Self))} {(cursor.Step > 0 ? "+" : "-")}= {lanes.Count}"));
        var steps = found.Steps.Select(lanes.Write).ToList();
        string body = Code.Lines([.. steps.Select(step => step.Before), edit.Block($"for (; {test}; {moves})", Code.Lines(steps.Select(step => step.Round))), .. steps.Select(step => step.After)]);

        string block = edit.Block($"if ({condition})", body.Replace("\n}\n", "\n}\n\n"));
        edit.InsertBlockBefore(sweep.Loop.Syntax, Code.Lines([.. declarations, block]));
    }

    /// <summary>Turns a <c>foreach</c> into a <c>for</c>, which can start in the middle.</summary>
    private static void CountInstead(Sweep sweep, string index, LoopText text, Edit edit)
    {
        var (loop, buffer) = (sweep.Loop, text.Receiver(sweep.Loop.Collection!));
        edit.Replace(TextSpan.FromBounds(loop.Syntax.SpanStart, ((CommonForEachStatementSyntax)loop.Syntax).CloseParenToken.Span.End), $"for (; {index} < {buffer}.Length; {index}++)");
        foreach (var use in Body.Of(loop.Operation).References(loop.Item!))
        {
            edit.Replace(use.Syntax, $"{buffer}[{index}]");
        }
    }
}
