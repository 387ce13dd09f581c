namespace Headroom.Analyzers.Rules.Loops;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class GridRowAnalyzer() : OperationAnalyzer(Catalog.GridRow, OperationKind.Loop)
{
    protected override bool AppliesTo(ProjectContext project) => project.Targets.Has(Capability.RowSpans);

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        Loop.Of(operation) is { } loop && GridRowMatcher.Match(loop, context) is { } finding
        && !LoopClassifier.Claims(loop, context) && !ColumnOrderMatcher.WillMove(loop, context) && !loop.IsTailOrFallback()
            ? finding
            : null;
}

/// <summary>How a row's span is made, from the shortest form.</summary>
internal enum RowForm
{
    /// <summary>It is empty unless the row exists, so that each use throws where it did. For arrays made by <c>new</c>.</summary>
    Tested,

    /// <summary>It is made if the loop is entered, and throws as the loop's first round would have.</summary>
    OnEntry,

    /// <summary>A helper tries to make it, and the loop as written is the fallback.</summary>
    Tried,
}

/// <summary><c>Left Operator Right</c>, the loop's first test as it reads before the loop.</summary>
internal sealed record EntryTest(IOperation Left, string Operator, IOperation Right);

/// <summary><c>Value Operator Offset</c>, or <c>Value Operator span.Length + Offset</c>.</summary>
internal sealed record ColumnLimit(IOperation Value, string Operator, long Offset, bool IsFromLength);

/// <summary>Which ends of a row index are not known to be in range.</summary>
internal readonly record struct IndexTest(bool Low, bool High);

/// <summary>One row, and the uses of it that go through its span.</summary>
internal sealed record RowSpan(Element Sample, RowForm Form, IReadOnlyList<Element> Uses)
{
    /// <summary>Whether columns start at 0, so that their count is the span's length.</summary>
    public bool StartsAtZero { get; init; }

    /// <summary>For <see cref="RowForm.Tested"/>, one entry for each dimension but the last.</summary>
    public IReadOnlyList<IndexTest> IndexTests { get; init; } = [];

    /// <summary>For <see cref="RowForm.Tested"/>, whether the array may have no columns.</summary>
    public bool MayBeEmpty { get; init; }

    /// <summary>For <see cref="RowForm.Tried"/>, what keeps its stores in range.</summary>
    public IReadOnlyList<ColumnLimit> Limits { get; init; } = [];
}

/// <param name="Rows">In the order in which their spans are made. Either all or none are <see cref="RowForm.Tried"/>.</param>
/// <param name="Entry">The condition for <see cref="RowForm.OnEntry"/>, or null if the loop is always entered.</param>
internal sealed record GridRow(Loop Loop, IReadOnlyList<RowSpan> Rows, EntryTest? Entry = null)
    : Finding(Loop.Location, $"Walk this row of {Rows[0].Sample.Buffer.Quote()} through a span")
{
    /// <summary>A bound to read into a local first. The JIT drops a span's index checks only if the loop's bound is one.</summary>
    public IOperation? Bound => field ??= GridRowMatcher.BoundToHoist(Loop);
}
