namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// A nest that fills or clears every cell of a multidimensional array, or copies one into another of the same shape.
/// HR4005 reports it, and the rules for rows and columns leave it alone.
/// </summary>
internal sealed record WholeGrid(Loop Loop, IOperation Grid, string Method) : Finding(Loop.Location, Method)
{
    private const int GreatestRank = 3;

    /// <summary>The array to copy.</summary>
    public IOperation? Source { get; private init; }

    /// <summary>What to fill with. With neither this nor a source, the nest clears.</summary>
    public IOperation? Value { get; private init; }

    /// <summary>The arrays whose indexes may not start at zero. The nest stays for them.</summary>
    public IOperation[] MayBeOffset { get; private init; } = [];

    /// <summary>
    /// Whether the call reads <c>Length</c>, which throws for over 2^31 cells. The nest stays for those.
    /// </summary>
    public bool MayBeTooLong { get; private init; }

    /// <summary>Whether a fill has to test that there is a first cell.</summary>
    public bool MayBeEmpty { get; private init; }

    /// <summary>Whether it calls the <c>Array.Clear</c> that takes no range.</summary>
    public bool ClearsWithoutRange { get; private init; }

    public bool KeepsNest => MayBeOffset.Length > 0 || MayBeTooLong;

    public int Rank => ((IArrayTypeSymbol)Grid.Type!).Rank;

    /// <summary>Whether the loop is part of such a nest.</summary>
    public static bool Claims(Loop loop, RuleContext context) =>
        loop.Operation.Ancestors().Prepend(loop.Operation)
            .Select(Loop.Of)
            .OfType<Loop>()
            .Take(GreatestRank)
            .Any(outer => Match(outer, context) is not null);

    public static WholeGrid? Match(Loop outer, RuleContext context)
    {
        var nest = NestOf(outer);
        if (nest.Count == 1 || LoopBody.OnlyStep(nest.Last().Operation.Body) is not ISimpleAssignmentOperation store)
        {
            return null;
        }

        if (Element.Of(store.Target) is not { } cell
            || !nest.TrueForAll(loop => IsRectangular(loop, outer))
            || !Covers(nest, cell))
        {
            return null;
        }

        decimal? cells = nest.Aggregate((decimal?)1, (product, loop) => product * loop.ConstantTripCount);
        if (cells < ReplaceableLoops.BreakEven || CallFor(store.Value, cell, nest, context) is not { } found)
        {
            return null;
        }

        bool assumesValid = context.Settings.AssumesValidIndexes(outer.Syntax.SyntaxTree);
        var grids = new[] { found.Grid, found.Source }.OfType<IOperation>();
        found = found with
        {
            MayBeOffset = assumesValid ? [] : [.. grids.Where(NeedsLowerBoundTest)],
            MayBeTooLong = !found.ClearsWithoutRange && cells is not <= int.MaxValue,
            MayBeEmpty = found.Value is not null && !IsNeverEmpty(nest),
        };
        return found with { Payoff = found.KeepsNest || found.MayBeEmpty ? Payoff.AddsCode : Payoff.Clear };

        // That test also throws for a null source as the nest does, which Array.Copy would not.
        bool NeedsLowerBoundTest(IOperation grid) =>
            !Buffers.StartsAtZero(grid) || (grid == found.Source && Hazards.MayBeNull(grid, outer));
    }

    private static List<Loop> NestOf(Loop outer)
    {
        List<Loop> nest = [outer];
        while (nest.Count < GreatestRank
            && nest.Last().Statements is { Length: 1 } only
            && Loop.Of(only[0]) is { } inner)
        {
            nest.Add(inner);
        }

        return nest;
    }

    private static WholeGrid? CallFor(IOperation value, Element cell, List<Loop> nest, RuleContext context)
    {
        var outer = nest[0];
        if (value.IsAllZeroBits())
        {
            // Array.Clear throws another exception for null, so a grid that may be null has its length read.
            bool isShort = context.Supports(Capability.ArrayClearAll, outer.Syntax)
                && (!Hazards.MayBeNull(cell.Buffer, outer) || !Buffers.StartsAtZero(cell.Buffer));
            return new(outer, cell.Buffer, "Array.Clear") { ClearsWithoutRange = isShort };
        }

        // A store to an array of any other reference type may throw.
        if (!value.Type.CanBeTypeArgument() || !(value.Type!.IsValueType || value.Type.IsString()))
        {
            return null;
        }

        if (outer.IsLoopInvariant(value))
        {
            // The nest evaluates the value before it finds the grid to be null.
            bool mayThrowSooner = Effects.Of(value).MayThrow && !IsKnownOrMeasured(cell.Buffer, outer);
            bool isSupported = context.Supports(Capability.SpanOverGrid, outer.Syntax);
            return isSupported && !mayThrowSooner && !NewObjects.MayBeMadeIn(value)
                ? new(outer, cell.Buffer, "Fill") { Value = value }
                : null;
        }

        if (Element.Of(value) is not { } source || !source.Buffer.Type.IsSameAs(cell.Buffer.Type))
        {
            return null;
        }

        return source.Indices.Zip(cell.Indices, Expressions.AreSame).All(isSame => isSame) && Covers(nest, source)
            ? new(outer, cell.Buffer, "Array.Copy") { Source = source.Buffer }
            : null;
    }

    /// <summary>Whether the loop does nothing but count, between bounds that are the same in the whole nest.</summary>
    private static bool IsRectangular(Loop loop, Loop outer)
    {
        if (loop is not { Operation.Locals.Length: 1, Initializers.Length: 1, Tests.Count: 1, Iterators.Length: 1 }
            || loop.TripCount is null
            || loop.Test is not { Index: { IsDeclaredInHeader: true, Start: { } start } } test)
        {
            return false;
        }

        // The call evaluates no header, so a header must not be what throws.
        var calls = Effects.Of([start, test.Bound]).Throwers.OfType<IInvocationOperation>();
        return outer.IsLoopInvariant(start)
            && outer.IsLoopInvariant(test.Bound)
            && calls.All(call => SymbolicValue.DimensionReadBy(call) is not null);
    }

    /// <summary>Whether the nest visits every cell of the element's array once.</summary>
    private static bool Covers(List<Loop> nest, Element element)
    {
        var (outer, grid) = (nest[0], element.Buffer);
        if (element.Indices.Length != nest.Count || !outer.IsLoopInvariant(grid) || NewObjects.MayBeMadeIn(grid))
        {
            return false;
        }

        // A nest that has no cell to visit does not notice a null array.
        return nest.TrueForAll(loop => CoversDimension(loop, element))
            && (IsKnownOrMeasured(grid, outer) || IsNeverEmpty(nest));
    }

    private static bool CoversDimension(Loop loop, Element element)
    {
        var index = loop.Index!;
        var dimensions = Enumerable.Range(0, element.Indices.Length)
            .Where(dimension => index.Is(element.Indices[dimension]))
            .ToList();
        var (facts, count) = (loop.RangesOnEntry(assumeZeroBased: true), loop.TripCount!);
        return dimensions.Count == 1
            && facts.AreEqual(count, AffineExpression.LengthOf(element.Buffer, dimensions[0]))
            && facts.AreEqual(new AccessPattern(index.First, index.Step).Lowest(count), 0);
    }

    /// <summary>Whether the array is not null once the outer loop's header has run.</summary>
    private static bool IsKnownOrMeasured(IOperation grid, Loop outer) =>
        !Hazards.MayBeNull(grid, outer)
        || Effects.Of([outer.Index!.Start!, outer.Test!.Bound]).Throwers
            .Any(step => Expressions.AreSame(Failures.OnlyDereferenced(step), grid));

    private static bool IsNeverEmpty(List<Loop> nest) =>
        nest.TrueForAll(loop => loop.RangesOnEntry(assumeZeroBased: true).IsAtMost(1, loop.TripCount!));
}
