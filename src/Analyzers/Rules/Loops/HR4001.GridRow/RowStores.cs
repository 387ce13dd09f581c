namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// <c>grid[i, j] = F()</c> checks its index after the call, and <c>row[j] = F()</c> before it.
/// A store goes through a span only if its value leaves no trace, or its index is in range.
/// </summary>
internal sealed class RowStores(Loop loop, bool assumeValid)
{
    /// <summary>With no larger offset or stride, no column near the end of a row wraps.</summary>
    private const int LargestOffset = 16;

    /// <param name="notNull">Arrays that are known not to be null once the spans exist.</param>
    /// <param name="rowExists">Whether making the span has shown that the row indexes are valid.</param>
    public bool IsExact(Element use, List<IOperation> notNull, bool rowExists)
    {
        if (!ShowsOrder(use, notNull))
        {
            return true;
        }

        return rowExists
            ? Ranges.At(use.Operation).IsIndexOf(AffineExpression.Of(use.LastIndex), use.Buffer, use.Indices.Length - 1)
            : use.IsInRange();
    }

    /// <summary>The row's span behind the helper, with the tests that keep its stores in range.</summary>
    public RowSpan WithFallback(Row row, List<IOperation> notNull)
    {
        var (uses, limits) = (new List<Element>(), new List<ColumnLimit>());
        foreach (var use in row.Uses)
        {
            if ((ShowsOrder(use, notNull) ? LimitsOf(use, row) : []) is { } needed)
            {
                uses.Add(use);
                limits.AddRange(needed);
            }
        }

        return new(row, RowForm.WithFallback, uses) { Limits = [.. limits.Distinct()] };
    }

    private static bool IsNear(long? distance) => distance is >= -LargestOffset and <= LargestOffset;

    /// <summary>Whether it can be seen if a bad index throws before or after the stored value is computed.</summary>
    private bool ShowsOrder(Element use, List<IOperation> notNull)
    {
        if (assumeValid || !Places.IsStoredTo(use.Operation))
        {
            return false;
        }

        // A compound assignment reads the element first, in both forms.
        if (use.Operation.Parent is not ISimpleAssignmentOperation store)
        {
            return use.Operation.Parent is ITupleOperation;
        }

        var value = Effects.Of(store.Value);
        return value.UnknownCode.Count > 0
            || !value.Writes.All(Failures.IsLostOnThrow)
            || !value.Throwers.All(step => Failures.IsTotal(step) || ThrowsOnlyForAnIndex(step));

        // One bad index throws like another.
        bool ThrowsOnlyForAnIndex(IOperation step) =>
            (Failures.OnlyIndexed(step)?.Buffer ?? Failures.OnlyDereferenced(step)) is { } reference
            && (notNull.Exists(grid => Expressions.AreSame(grid, reference)) || IsNeverNull(reference, store));
    }

    /// <summary>The value itself may replace a reference after it was tested.</summary>
    private static bool IsNeverNull(IOperation reference, ISimpleAssignmentOperation store) =>
        EntryValues.IsNotNull(reference, store) && Effects.Of(store).Changing(reference) is null;

    /// <summary>Tests on the loop's start and bound under which the column is in the span. Null if none do.</summary>
    private List<ColumnLimit>? LimitsOf(Element use, Row row)
    {
        if (AffineExpression.Of(use.LastIndex) is not { } column)
        {
            return null;
        }

        var ranges = Ranges.At(use.Operation);
        var (hasFloor, hasCeiling) = (ranges.IsAtMost(0, column), ranges.IsBelow(column, row.Width));
        if (hasFloor && hasCeiling)
        {
            return [];
        }

        if (!use.Operation.IsWithin(loop.Operation.Body) || TestableHeader() is not { } test)
        {
            return null;
        }

        long? distance = (column - AffineExpression.Of(test.Index.Self)).Value;
        if (!IsNear(distance))
        {
            return null;
        }

        var (floor, ceiling) = Ends(test, distance!.Value);
        if (floor.Value.IntegerConstant() is { } lowest)
        {
            if (lowest < floor.Offset)
            {
                return null;
            }

            hasFloor = true;
        }

        return [.. hasFloor ? [] : new[] { floor }, .. hasCeiling ? [] : new[] { ceiling }];
    }

    /// <summary>
    /// The exit test, if the index stays between a start and a bound that can be read before the loop.
    /// </summary>
    private ExitTest? TestableHeader()
    {
        if (loop.Test is not { Kind: not ExitTestKind.NotEqual } test || !IsNear(test.Stride))
        {
            return null;
        }

        // The guard may read them in the other order.
        bool oneIsSafe = Failures.IsSafeAt(test.Index.ValueBeforeLoop, loop.Operation)
            || Failures.IsSafeAt(test.Bound, loop.Operation);
        return oneIsSafe && loop.IsLoopInvariant(test.Bound) && LoopHeaders.IsQuiet(loop) ? test : null;
    }

    /// <summary>The limits for the lowest and the highest value of the index plus <paramref name="offset"/>.</summary>
    private static (ColumnLimit Floor, ColumnLimit Ceiling) Ends(ExitTest test, long offset)
    {
        var start = test.Index.ValueBeforeLoop;
        int gap = test.Kind == ExitTestKind.Exclusive ? 1 : 0;
        return test.Stride > 0
            ? (new(start, -offset, IsUpper: false), new(test.Bound, gap - offset - 1, IsUpper: true))
            : (new(test.Bound, -offset - gap, IsUpper: false), new(start, -offset - 1, IsUpper: true));
    }
}
