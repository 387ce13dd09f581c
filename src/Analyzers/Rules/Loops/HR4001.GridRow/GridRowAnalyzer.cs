namespace Headroom.Analyzers.Rules.Loops;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class GridRowAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Loop)
{
    public static readonly RuleMetadata Metadata = new(
        "HR4001", "Walk a row of a multidimensional array through a span")
    {
        Message = "Walk this row of {0} through a span",
        Description = "Each access to a multidimensional array checks every index and multiplies them out. "
            + "A span over a row does the row's part once.",
        SdkTwins = ["CA1814"],
    };

    protected override bool AppliesTo(ProjectContext project) => project.Targets.Has(Capability.RowSpans);

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (Loop.Of(operation) is not { } loop || GridRowMatcher.Match(loop, context) is not { } finding)
        {
            return null;
        }

        // Another rule removes the loop or moves it outwards.
        if (WholeGrid.Claims(loop, context) || ColumnOrderMatcher.WillMove(loop, context))
        {
            return null;
        }

        return loop.IsTailOrFallback() ? null : finding;
    }
}
