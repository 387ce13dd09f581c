namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class LinearSearchAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR1006", "Search a set, not a list, in a loop")
    {
        Message = "Put {0} in a HashSet once, and search that",
        Description = "Contains on a list or an array compares the items one by one. "
            + "In a loop or a query, the time grows with the product of the two sizes.",
        Level = RuleLevel.Suggestion,
    };

    protected override string[] Methods { get; } = ["Contains"];

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        ContainsCall.Of(operation) is { } search ? LinearSearch.Match(search, context) : null;
}
