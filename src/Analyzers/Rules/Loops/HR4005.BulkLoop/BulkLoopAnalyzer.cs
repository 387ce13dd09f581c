namespace Headroom.Analyzers.Rules.Loops;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class BulkLoopAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Loop)
{
    public static readonly RuleMetadata Metadata =
        new("HR4005", "Replace a fill, clear, copy, reverse or count loop with one call")
        {
            Message = "Use {0}, which handles many elements at once",
            Description = "A loop checks and moves one element in each iteration. "
                + "The runtime's block operations check the range once and then move whole vectors.",
        };

    private const int MostStatements = 4;

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (Loop.Of(operation) is { } outer && WholeGrid.Match(outer, context) is { } nest)
        {
            return outer.MustStay() ? null : nest;
        }

        if (LoopBody.Of(operation) is not { Exit: null } iteration
            || UnitStrideLoop.Of(iteration) is not { OtherTests.Count: 0, Work.Count: > 0 and <= MostStatements } loop)
        {
            return null;
        }

        if (ReverseLoops.Match(loop, context) is { } reversal)
        {
            return reversal;
        }

        return loop.Converges ? null : CountLoops.Match(loop, context) ?? StoreLoops.Match(loop, context);
    }
}
