namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// Moves a span out of the loops that do not change its row, as in the i-j-k order of a matrix product.
/// </summary>
internal static class RowHoisting
{
    /// <summary>The spans, each with the outermost home that it can have. They keep their order.</summary>
    /// <param name="inner">The home of those that may move further.</param>
    public static List<RowSpan> Apply(List<RowSpan> spans, Loop inner)
    {
        if (GridLoops.EnclosingLoop(inner) is not { } outer || !MayFollowDeclarations(outer) || IsStacked(outer))
        {
            return spans;
        }

        // A span that may throw does not overtake another that may.
        bool isBlocked = false;
        var moved = new List<RowSpan>(spans.Count);
        foreach (var span in spans)
        {
            var hoisted = span.Home == inner ? Hoist(span, outer, isBlocked) : null;
            isBlocked |= hoisted is null && span.Form == RowForm.OnEntry;
            moved.Add(hoisted ?? span);
        }

        return moved.Exists(span => span.Home == outer) ? Apply(moved, outer) : moved;
    }

    /// <summary>Whether the span is still made in each iteration of a loop that does not change its row.</summary>
    public static bool IsRemade(RowSpan span) =>
        Loop.Of(span.Home.Operation.Nearest(OperationKind.Loop)) is { } outer && span.Row.IsSameThroughout(outer);

    /// <summary>Whether a span can be declared before the loop and live until its end.</summary>
    public static bool MayFollowDeclarations(Loop loop) =>
        loop.Effects.Suspensions.Count == 0
        && loop.Syntax.Parent is not LabeledStatementSyntax
        && !Directives.BranchInside(loop.Syntax, loop.Syntax.Span);

    private static RowSpan? Hoist(RowSpan span, Loop outer, bool isBlocked)
    {
        if (!span.Row.IsSameThroughout(outer))
        {
            return null;
        }

        if (span.Form == RowForm.Tested)
        {
            return span.Row.CanBeTestedBefore(outer) ? RowSpan.Tested(span.Row, outer) with { Uses = span.Uses } : null;
        }

        if (span.Form != RowForm.OnEntry || isBlocked || !IsReachedUnseen(span.Home, outer))
        {
            return null;
        }

        // The inner loop is then entered in the first iteration of the outer one, or in none.
        var operands = span.EntryTests.SelectMany(test => new[] { test.Left, test.Right }).OfType<IOperation>();
        if (!operands.All(operand => Row.IsSameThroughout(operand, outer)))
        {
            return null;
        }

        EntryTest[] entry = EntryTest.Of(outer) is { } test ? [test] : [];
        return span with { Home = outer, EntryTests = [.. entry, .. span.EntryTests] };
    }

    /// <summary>
    /// Whether the outer loop, once entered, gets to the inner one with nothing thrown or visibly done.
    /// </summary>
    private static bool IsReachedUnseen(Loop inner, Loop outer)
    {
        var before = Effects.Of(outer.Statements.TakeWhile(statement => statement != inner.Operation));
        return outer.Tests.Count == 1
            && LoopHeaders.IsQuiet(outer)
            && before is { MayThrow: false, Jumps.Count: 0 }
            && before.Writes.All(Failures.IsLostOnThrow);
    }

    /// <summary>A loop right under another's header would have to be indented to take a declaration.</summary>
    private static bool IsStacked(Loop loop) =>
        loop.Syntax.Parent is StatementSyntax header and not BlockSyntax && ColumnOf(header) == ColumnOf(loop.Syntax);

    private static int ColumnOf(SyntaxNode node) => node.GetLocation().GetLineSpan().StartLinePosition.Character;
}
