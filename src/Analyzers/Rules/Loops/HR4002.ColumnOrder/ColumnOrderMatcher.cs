namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Finds a nest whose outer loop moves along rows while its innermost one moves across them.</summary>
internal static class ColumnOrderMatcher
{
    public static ColumnOrder? Match(Loop loop, RuleContext context)
    {
        if (loop.Operation is not IForLoopOperation || Directives.AreInside(loop.Syntax))
        {
            return null;
        }

        // The inner loops of a product are left to its outermost one.
        if (GridLoops.EnclosingLoop(loop) is { } outer && MatrixProduct.Match(outer) is not null)
        {
            return null;
        }

        return MatrixProduct.Match(loop) ?? (Nest.From(loop) is { } nest ? Swap(nest, context) : null);
    }

    /// <summary>Whether an automatic swap will take this loop out of the innermost place.</summary>
    public static bool WillMove(Loop inner, RuleContext context) =>
        inner.Operation.Ancestors().OfType<IForLoopOperation>()
            .Take(Nest.Deepest - 1)
            .Any(outer => Match(Loop.Of(outer)!, context) is { IsProven: true } swap && swap.Inner == inner);

    private static ColumnOrder? Swap(Nest nest, RuleContext context)
    {
        if (HelpedGrid(nest) is not { } grid || !nest.KeepsItsNames())
        {
            return null;
        }

        string advice = $"Swap the '{Nest.NameOf(nest.Outer)}' and '{Nest.NameOf(nest.Inner)}' loops";
        var finding = new ColumnOrder(nest.Outer, nest.Outer, nest.Inner, advice, grid);
        var obstacle = Dependences.GravestObstacle(nest);
        if (obstacle is { IsCertain: true })
        {
            return null;
        }

        var limits = nest.Loops.SelectMany(Nest.LimitsOf).ToList();
        var reads = Effects.Of(limits);
        if (reads.Reads.Any(read => nest.Outer.Effects.WriteTo(read) is not null))
        {
            const string Triangular = "the bounds of one loop depend on another, so they must be worked out anew";
            return nest.Body.Changing(reads) is null
                ? finding with { ReviewReason = Triangular, HasRewrite = false }
                : null;
        }

        // If one loop has no iterations, the other's index ends up with another value.
        if (nest.Loops.Any(loop => nest.Outer.IsReadAfterwards(loop.Index!.Reference)))
        {
            return null;
        }

        var failures = new NestFailures(nest, context.Settings.AssumesValidIndexes(nest.Outer.Syntax.SyntaxTree));
        return finding with { ReviewReason = obstacle?.Reason ?? ImpureLimit(limits) ?? failures.ReviewReason() };
    }

    /// <summary>An array that the swap would walk along its rows, or null if the swap would not gain.</summary>
    private static IOperation? HelpedGrid(Nest nest)
    {
        var cells = nest.Inner.Elements.Where(element => element.IsInGrid).ToList();
        var helped = cells.Find(cell => nest.RunsAcross(cell, nest.Inner) && nest.RunsAlong(cell, nest.Outer));
        if (helped is null || nest.Outer.IsShort || nest.Inner.IsShort)
        {
            return null;
        }

        // A transposition is as bad in either order, whether its other side is a grid or a flat array.
        var body = nest.Inner.Operation.Body;
        if (cells.Exists(cell => nest.RunsAcross(cell, nest.Outer)) || body.Has(nest.IsFlatAndInOrder))
        {
            return null;
        }

        return body.Has(step => GridLoops.MakesText(step) || GridLoops.IsLongLoop(step)) ? null : helped.Buffer;
    }

    private static string? ImpureLimit(List<IOperation> limits) =>
        limits.Find(limit => !Effects.Of(limit).IsPure) is { } impure
            ? $"{impure.Quote()} would be evaluated a different number of times"
            : null;
}
