namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// <c>grid[i, j] = F()</c> checks its index after the call, and <c>row[j] = F()</c> before it.
/// A store goes through a span only if its value leaves no trace, or its index is in range.
/// </summary>
internal sealed class RowStores(Loop loop, bool assumeValid)
{
    private const int LargestOffset = 16;

    /// <param name="notNull">Arrays that are known not to be null once the spans exist.</param>
    /// <param name="rowExists">Whether making the span has shown that the row indexes are valid.</param>
    public bool IsExact(Element use, List<IOperation> notNull, bool rowExists) =>
        assumeValid || !ShowsOrder(use, notNull)
        || (rowExists ? Ranges.At(use.Operation).IsIndexOf(Linear.Of(use.LastIndex), use.Buffer, use.Indices.Length - 1) : use.IsInRange());

    /// <summary>The row with a fallback, and the tests that keep its stores in range.</summary>
    public RowSpan Limited(Row row, List<IOperation> notNull)
    {
        var (uses, limits) = (new List<Element>(), new List<ColumnLimit>());
        foreach (var use in row.Uses)
        {
            if ((assumeValid || !ShowsOrder(use, notNull) ? [] : LimitsOf(use, row)) is { } needed)
            {
                uses.Add(use);
                limits.AddRange(needed);
            }
        }

        return new(row.Sample, RowForm.Tried, [.. uses]) { StartsAtZero = true, Limits = [.. limits.Distinct()] };
    }

    private bool ShowsOrder(Element use, List<IOperation> notNull)
    {
        if (use.Operation.Parent is ITupleOperation && Places.IsStoredTo(use.Operation))
        {
            return true;
        }

        if (use.Operation.Parent is not ISimpleAssignmentOperation store || store.Target != use.Operation)
        {
            return false;
        }

        // One bad index throws like another.
        bool IsNotNull(IOperation reference) => notNull.Exists(grid => Expressions.AreSame(grid, reference)) || Nullness.IsNotNull(reference, store);
        var value = Effects.Of(store.Value);
        return value.UnknownCode.Count > 0 || !value.Writes.All(Failures.IsLostOnThrow)
            || !value.Throwers.All(step => Failures.IsTotal(step) || ((Element.Of(step)?.Buffer ?? Failures.OnlyDereferenced(step)) is { } reference && IsNotNull(reference)));
    }

    /// <summary>Tests on the loop's start and bound under which the column is in the span, or null if there are none.</summary>
    private List<ColumnLimit>? LimitsOf(Element use, Row row)
    {
        var ranges = Ranges.At(use.Operation);
        if (Linear.Of(use.LastIndex) is not { } column)
        {
            return null;
        }

        var (hasFloor, hasCeiling) = (ranges.IsAtMost(0, column), ranges.IsBelow(column, row.Width));
        if (hasFloor && hasCeiling)
        {
            return [];
        }

        if (loop.Test is not { Kind: not LoopTestKind.NotEqual, Index: { Step: >= -LargestOffset and <= LargestOffset } index } test
            || (column - Linear.Of(new Quantity(index.Reference))).Value is not ({ } offset and >= -LargestOffset and <= LargestOffset)
            || !use.Operation.IsWithin(loop.Operation.Body) || !loop.IsFixed(test.Bound) || !GridLoops.HasQuietHeader(loop)
            || !(Failures.IsSafeAt(GridLoops.StartOf(index), loop.Operation) || Failures.IsSafeAt(test.Bound, loop.Operation)))
        {
            return null;
        }

        var start = GridLoops.StartOf(index);
        int gap = test.Kind == LoopTestKind.Exclusive ? 1 : 0;
        var (floor, ceiling) = index.Step > 0
            ? (new ColumnLimit(start, ">=", -offset, false), new ColumnLimit(test.Bound, gap == 1 ? "<=" : "<", -offset, true))
            : (new ColumnLimit(test.Bound, ">=", -offset - gap, false), new ColumnLimit(start, "<", -offset, true));
        return floor.Value.IntegerConstant() is { } lowest
            ? lowest < floor.Offset ? null : hasCeiling ? [] : [ceiling]
            : hasFloor ? [ceiling] : hasCeiling ? [floor] : [floor, ceiling];
    }
}
