namespace Headroom.Analyzers.Rules.Loops;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ColumnOrderAnalyzer() : OperationAnalyzer(Catalog.ColumnOrder, OperationKind.Loop)
{
    protected override Finding? Match(IOperation operation, RuleContext context) =>
        Loop.Of(operation) is { } loop && ColumnOrderMatcher.Match(loop, context) is { } finding && !LoopClassifier.Claims(loop, context) && !loop.IsTailOrFallback() ? finding : null;
}

/// <summary>Two loops of a nest whose headers should change places.</summary>
/// <param name="Site">The loop that is reported: <paramref name="Outer"/>, or the loop around a matrix product.</param>
internal sealed record ColumnOrder(Loop Site, Loop Outer, Loop Inner, string Advice) : Finding(Site.Location, Advice)
{
    /// <summary>For a matrix product that does more than add to its cell in the innermost loop.</summary>
    public ProductSum? Product { get; init; }
}

/// <summary>The parts of <c>sum = 0; for (k) sum += term; cell = sum;</c>, where the sum may be the cell itself.</summary>
/// <param name="Sum">The target of the <c>+=</c>.</param>
/// <param name="Zero">The value that the sum starts with.</param>
/// <param name="IsZeroed">Whether the cells hold zero already.</param>
internal sealed record ProductSum(IOperation Sum, Element Cell, IOperation Zero, bool IsZeroed);
