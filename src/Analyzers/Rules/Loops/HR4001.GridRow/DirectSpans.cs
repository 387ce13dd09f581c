namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Finds the spans that can be made before a loop, with no copy of it to fall back on.</summary>
internal static class DirectSpans
{
    public static List<RowSpan> For(Loop loop, List<Row> rows, RowStores stores)
    {
        var tested = rows.Where(row => row.CanBeTestedBefore(loop)).Select(row => RowSpan.Tested(row, loop)).ToList();

        // A row that is sure to exist needs nothing from the first iteration.
        var sure = tested.Where(span => !span.TestsIndexes).Select(span => span.Row);
        var first = new FirstIteration(loop, [.. rows.Except(sure)]);
        var notNull = first.Rows.Concat(tested.Select(span => span.Row)).Select(row => row.Grid).ToList();
        EntryTest[] entry = first.Rows.Count > 0 && EntryTest.Of(loop) is { } test ? [test] : [];

        var spans = first.Rows.ConvertAll(OnEntry);
        if (spans.Find(span => span.WalkingUses == 0) is { } useless)
        {
            // The later rows counted on this one's checks.
            return For(loop, rows.FindAll(row => row != useless.Row), stores);
        }

        var others = tested.Where(span => !first.Rows.Contains(span.Row)).Select(WithExactUses);
        return [.. spans, .. others.Where(span => span.WalkingUses > 0).Select(SharingEntryTest)];

        RowSpan OnEntry(Row row)
        {
            var uses = row.Uses.Where(use => first.IsOnSpan(row, use) && stores.IsExact(use, notNull, rowExists: true));
            return new(row, RowForm.OnEntry, [.. uses]) { EntryTests = entry };
        }

        RowSpan WithExactUses(RowSpan span) =>
            span with { Uses = [.. span.Uses.Where(use => stores.IsExact(use, notNull, rowExists: false))] };

        // Where the entry test is there anyway and shows that the array has columns, every row reads the same.
        RowSpan SharingEntryTest(RowSpan span) =>
            entry.Length > 0 && span is { TestsIndexes: false, MayBeEmpty: true } && HasColumnsIfEntered(loop, span.Row)
                ? new(span.Row, RowForm.OnEntry, span.Uses) { EntryTests = entry }
                : span;
    }

    private static bool HasColumnsIfEntered(Loop loop, Row row) =>
        loop.Tests.Count == 1 && Ranges.At(loop.Operation.Body).IsAtMost(1, row.Width);
}
