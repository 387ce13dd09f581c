namespace Headroom.Analyzers.Rules.Loops;

/// <summary>How a row's span is made, from the shortest form.</summary>
internal enum RowForm
{
    /// <summary>
    /// It is empty unless the row exists, so each use throws where it did. For arrays from <c>new</c>.
    /// </summary>
    Tested,

    /// <summary>It is made if the loop is entered, and throws as the loop's first iteration would have.</summary>
    OnEntry,

    /// <summary>A helper tries to make it, and the loop as written is the fallback.</summary>
    WithFallback,
}

/// <summary>Which ends of a row index are not known to be in range.</summary>
internal readonly record struct IndexTest(bool Low, bool High);

/// <summary>One row, and the uses of it that go through its span.</summary>
internal sealed record RowSpan(Row Row, RowForm Form, IReadOnlyList<Element> Uses)
{
    /// <summary>The loop before which it is made: the one that walks the row, or one around that.</summary>
    public Loop Home { get; init; } = Row.Loop;

    /// <summary>For <see cref="RowForm.Tested"/>, one entry for each dimension but the last.</summary>
    public IReadOnlyList<IndexTest> IndexTests { get; init; } = [];

    /// <summary>For <see cref="RowForm.Tested"/>, whether the array may have no columns.</summary>
    public bool MayBeEmpty { get; init; }

    /// <summary>For <see cref="RowForm.OnEntry"/>, the first test of each loop that may not be entered.</summary>
    public IReadOnlyList<EntryTest> EntryTests { get; init; } = [];

    /// <summary>For <see cref="RowForm.WithFallback"/>, what keeps its stores in range.</summary>
    public IReadOnlyList<ColumnLimit> Limits { get; init; } = [];

    public bool TestsIndexes => IndexTests.Any(test => test.Low || test.High);

    public bool IsUnconditional => Form switch
    {
        RowForm.Tested => !TestsIndexes && !MayBeEmpty,
        RowForm.OnEntry => EntryTests.Count == 0,
        _ => false,
    };

    /// <summary>The uses that gain from the span.</summary>
    public int WalkingUses => Uses.Count(Row.IsWalking);

    /// <summary>A span for all uses of a row, with the tests that are not known to pass before a loop.</summary>
    public static RowSpan Tested(Row row, Loop home)
    {
        var ranges = home.RangesOnEntry();
        return new(row, RowForm.Tested, row.Uses)
        {
            Home = home,
            IndexTests = [.. row.Sample.RowIndices.Select(TestOf)],
            MayBeEmpty = !ranges.IsAtMost(1, row.Width),
        };

        IndexTest TestOf(IOperation index, int dimension) =>
            AffineExpression.Of(index) is { } sum && ranges.Fits(sum)
                ? new(!ranges.IsAtMost(0, sum), !ranges.IsBelow(sum, AffineExpression.LengthOf(row.Grid, dimension)))
                : new(Low: true, High: true);
    }
}
