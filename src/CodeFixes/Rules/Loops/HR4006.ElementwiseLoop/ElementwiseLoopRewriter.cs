using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ElementwiseLoopRewriter()
    : Rewriter<ElementwiseLoop>(new ElementwiseLoopAnalyzer(), "Add a vector loop")
{
    protected override void Rewrite(ElementwiseLoop found, Edit edit)
    {
        var (loop, text) = (found.Loop, LoopText.For(edit, found.Loop));
        var lanes = new LaneWriter(edit, text, found);
        text.LaneCount = lanes.Count;

        // The guard speaks of the variables as they are on entry, so it is written before they are renamed.
        string condition = $"{lanes.Vector}.IsHardwareAccelerated";
        if (found.Guard.Length > 0)
        {
            condition += $" && {text.All(found.Guard)}";
        }

        var declarations = loop.Variables.Select(variable => HoistStart(variable, loop, text, edit)).ToList();
        var steps = found.Steps.Select(lanes.Write).ToList();
        string vectorLoop = edit.Block(Header(loop, text), Code.Lines(steps.Select(step => step.Inside)));
        string body =
            Code.Lines([.. steps.Select(step => step.Before), vectorLoop, .. steps.Select(step => step.After)]);
        string block = edit.Block($"if ({condition})", body.Replace("\n}\n", "\n}\n\n"));
        edit.InsertBlockBefore(loop.Loop.Syntax, Code.Lines([.. declarations, block]));
    }

    /// <summary>
    /// The loop goes on from wherever the vector loop stops, so what its header sets is set before both.
    /// </summary>
    private static string? HoistStart(InductionVariable variable, UnitStrideLoop loop, LoopText text, Edit edit)
    {
        if (loop.IsHidden(variable))
        {
            string index = edit.LocalName(text.Scope, "i", "index", "position", "next");
            text.Name(variable.Self, index);
            CountInstead(loop.Loop, index, text, edit);
            return $"int {index} = 0;";
        }

        if (loop.HeaderStart(variable) is not { } start)
        {
            return null;
        }

        bool countsUp = loop.FirstValue(variable).Value == 0 && variable.Step > 0;
        string[] wishes = countsUp ? ["done", "processed", "handled", "covered"] : ["next", "resume", "tail"];
        string name = edit.LocalName(text.Scope, wishes);
        text.Name(variable.Self, name);
        edit.Replace(start.Syntax, name);
        return $"int {name} = {text.Of(start)};";
    }

    /// <summary>Turns a <c>foreach</c> into a <c>for</c>, which can start in the middle.</summary>
    private static void CountInstead(Loop loop, string index, LoopText text, Edit edit)
    {
        string buffer = text.Receiver(loop.Collection!);
        var syntax = (CommonForEachStatementSyntax)loop.Syntax;
        var header = TextSpan.FromBounds(syntax.SpanStart, syntax.CloseParenToken.Span.End);
        edit.Replace(header, $"for (; {index} < {buffer}.Length; {index}++)");
        foreach (var use in Body.Of(loop.Operation).References(loop.Item!))
        {
            edit.Replace(use.Syntax, $"{buffer}[{index}]");
        }
    }

    private static string Header(UnitStrideLoop loop, LoopText text)
    {
        var (index, bound) = (loop.Variables.Last(), loop.Limits[0].Bound);
        var remaining = loop.TripCount - ((index.Value() - loop.FirstValue(index)) * index.Step);
        string test = index.Step > 0 && (remaining + index.Value()).IsSameAs(bound)
            ? $"{text.Sum(index.Value())} <= {Code.Operand(text.Sum(bound), Precedence.Additive)} - {text.LaneCount}"
            : text.All([new FillsVector(remaining)]);
        var moves = loop.Variables.Select(variable =>
            $"{text.Sum(variable.Value())} {(variable.Step > 0 ? "+" : "-")}= {text.LaneCount}");
        return $"for (; {test}; {string.Join(", ", moves)})";
    }
}
