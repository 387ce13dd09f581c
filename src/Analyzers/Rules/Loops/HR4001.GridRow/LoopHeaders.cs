namespace Headroom.Analyzers.Rules.Loops;

/// <summary>When the start and the bound of a loop may be evaluated before its header.</summary>
internal static class LoopHeaders
{
    /// <summary>Whether the header does nothing that a test before it could tell, except start the index.</summary>
    public static bool IsQuiet(Loop loop)
    {
        if (loop.Test is not { } test || Effects.Of(test.Bound) is not { IsPure: true } bound)
        {
            return false;
        }

        var header = Effects.Of(loop.Initializers);
        var start = test.Index.ValueBeforeLoop;
        if (header.UnknownCode.Count > 0 || !header.Writes.All(Failures.IsLostOnThrow))
        {
            return false;
        }

        // Only the start may throw, since the test evaluates that too, and first.
        if (!header.Throwers.All(step => step.IsWithin(start)))
        {
            return false;
        }

        return header.Changing(bound) is null
            && header.Changing(start) is null
            && !UsesLocalOf(loop, start)
            && !UsesLocalOf(loop, test.Bound);
    }

    /// <summary>
    /// A bound such as <c>grid.GetLength(1)</c> that can be read once, before the loop. Otherwise null.
    /// </summary>
    public static IOperation? BoundToHoist(Loop loop)
    {
        if (loop.Test is not { Bound: var bound } test || !bound.Has(ReadsDimension))
        {
            return null;
        }

        // An element may be one that the fix reads through a span.
        if (bound.Has(part => Element.Of(part) is not null) || !loop.IsLoopInvariant(bound))
        {
            return null;
        }

        return IsQuiet(loop) && Failures.IsSafeAt(test.Index.ValueBeforeLoop, loop.Operation) ? bound : null;
    }

    /// <summary>Whether an expression names a local or a constant that the loop declares.</summary>
    public static bool UsesLocalOf(Loop loop, IOperation expression) =>
        expression.Has(part =>
            part is ILocalReferenceOperation use && loop.Syntax.Span.Contains(use.Local.Locations[0].SourceSpan));

    private static bool ReadsDimension(IOperation part) =>
        part is IInvocationOperation call && SymbolicValue.DimensionReadBy(call) is not null;
}
