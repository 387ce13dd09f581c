namespace Headroom.Analyzers.Rules.Loops;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ColumnOrderAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Loop)
{
    public static readonly RuleMetadata Metadata = new("HR4002", "Walk a grid row by row")
    {
        Message = "{0} to walk {1} row by row",
        Description = "A multidimensional array is stored row after row, "
            + "so a loop down a column uses one element of each cache line that it loads.",
        Level = RuleLevel.Suggestion,
    };

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (Loop.Of(operation) is not { } loop || ColumnOrderMatcher.Match(loop, context) is not { } finding)
        {
            return null;
        }

        if (WholeGrid.Claims(loop, context) || loop.IsTailOrFallback())
        {
            return null;
        }

        // A small array stays in the cache in either order, and the new inner loop may be the shorter one.
        return finding with { Payoff = Payoff.CanLose, BreakEven = "1,000 rows" };
    }
}
