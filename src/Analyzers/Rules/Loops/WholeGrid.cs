namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A nest that fills or clears every cell of a multidimensional array, or copies one into another of the same shape.</summary>
/// <param name="Source">The array to copy.</param>
/// <param name="Value">What to fill with. With neither, the nest clears.</param>
internal sealed record WholeGrid(Loop Loop, IOperation Grid, IOperation? Source, IOperation? Value) : BulkFinding(Loop, Source is not null ? "Array.Copy" : Value is null ? "Array.Clear" : "Fill")
{
    /// <summary>The arrays whose indexes may not start at zero. The nest stays for them.</summary>
    public IOperation[] MayBeOffset { get; private init; } = [];

    public bool MayBeEmpty { get; private init; }

    public bool ClearsWholeArrays { get; private init; }

    public int Rank => ((IArrayTypeSymbol)Grid.Type!).Rank;

    public static WholeGrid? Match(Loop outer, RuleContext context)
    {
        var nest = new List<Loop> { outer };
        while (nest.Count <= 3 && nest[nest.Count - 1].Statements is { Length: 1 } only && Loop.Of(only[0]) is { } inner)
        {
            nest.Add(inner);
        }

        if (nest.Count == 1 || LoopBody.OnlyStep(nest[nest.Count - 1].Operation.Body) is not ISimpleAssignmentOperation store
            || Element.Of(store.Target) is not { } cell || cell.Indices.Length != nest.Count
            || (Element.Of(store.Value) is null && !BulkLoop.IsAllZeroBits(store.Value) && !outer.IsInvariant(store.Value)) || !nest.TrueForAll(IsPlain) || !Covers(cell))
        {
            return null;
        }

        var source = Element.Of(store.Value) is { IsInGrid: true } read && !outer.IsInvariant(store.Value) ? read : null;
        bool clears = BulkLoop.IsAllZeroBits(store.Value);
        bool isExact = source is not null
            ? source.Buffer.Type.IsSameAs(cell.Buffer.Type) && store.Value.Type is { IsValueType: true } or { SpecialType: SpecialType.System_String }
                && source.Indices.Zip(cell.Indices, Expressions.AreSame).All(same => same) && Covers(source)
            : clears || (store.Value.Type is { IsValueType: true } or { SpecialType: SpecialType.System_String } && outer.IsInvariant(store.Value) && !Sweep.MakesObject(store.Value)
                && context.Supports(Capability.SpanOverGrid, outer.Syntax));
        if (!isExact || (nest.TrueForAll(loop => loop.ConstantCount is not null) && nest.Aggregate(1m, (cells, loop) => cells * Math.Min(loop.ConstantCount!.Value, 1000)) <= Loop.ShortTripCount))
        {
            return null;
        }

        bool assumes = context.Settings.AssumesValidIndexes(outer.Syntax.SyntaxTree);
        return new(outer, cell.Buffer, source?.Buffer, clears || source is not null ? null : store.Value)
        {
            MayBeOffset = [.. new[] { cell.Buffer, source?.Buffer }.OfType<IOperation>().Where(grid => !assumes && !Buffers.StartsAtZero(grid) && !ArrayFields.KeepsItsFirst(grid))],
            MayBeEmpty = !nest.TrueForAll(loop => loop.OnEntry(assumeZeroBased: true).IsAtMost(1, loop.Count!)),
            ClearsWholeArrays = context.Supports(Capability.ArrayClearAll, outer.Syntax),
        };

        // The call reads no other array, so the headers must not be what throws for one.
        bool IsPlain(Loop loop) =>
            loop is { Operation: IForLoopOperation { Before.Length: 1, Locals.Length: 1 }, Iterators.Length: 1, Test: { Rest.IsEmpty: true, Index: { IsDeclaredInHeader: true, Start: { } start } } test, Count: not null }
            && outer.IsInvariant(test.Bound) && outer.IsInvariant(start)
            && Effects.Of([start, test.Bound]).Throwers.TrueForAll(step => step is not IInvocationOperation call || Quantity.DimensionReadBy(call) is not null);

        bool Covers(Element element) =>
            outer.IsInvariant(element.Buffer) && !Sweep.MakesObject(element.Buffer)
            && (ArrayFields.KeepsItsFirst(element.Buffer) || Nullness.IsNotNull(element.Buffer, outer.Operation)
                || Effects.Of([outer.Index!.Start!, outer.Test!.Bound]).Throwers.Exists(step => Expressions.AreSame((step as IInvocationOperation)?.Instance, element.Buffer)))
            && nest.TrueForAll(loop => element.Indices.Count(index => loop.Index!.Variable.IsSameAs(index.Variable())) == 1 && Spans(loop, element));
    }

    /// <summary>Whether the loop's index runs through all of its dimension.</summary>
    private static bool Spans(Loop loop, Element element)
    {
        int dimension = element.Indices.TakeWhile(index => !loop.Index!.Variable.IsSameAs(index.Variable())).Count();
        var (facts, count) = (loop.OnEntry(assumeZeroBased: true), loop.Count!);
        return facts.AreEqual(count, Linear.LengthOf(element.Buffer, dimension)) && facts.AreEqual(new Walk(loop.Index!.First, loop.Index.Step).Lowest(count), 0);
    }
}
