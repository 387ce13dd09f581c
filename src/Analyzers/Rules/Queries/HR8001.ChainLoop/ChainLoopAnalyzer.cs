namespace Headroom.Analyzers.Rules.Queries;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ChainLoopAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR8001", "Write a query that is consumed at once as a loop")
    {
        Message = "Write this query over {0} as a loop, which needs no iterators and no delegates",
        Description = "A LINQ chain allocates iterators and closures, and calls a delegate for each item and step. "
            + "Over an array, a list or a string, a loop does the same work without them.",
        Level = RuleLevel.Suggestion,
    };

    private static readonly string[] Outcomes = Enum.GetNames(typeof(Outcome));

    protected override string[] Methods { get; } = [.. Outcomes, "Where"];

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        QueryStep.Of(operation) is { } last ? ChainLoop.Match(last, context) : null;
}
