namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class DoubleLookupAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR1001", "Look the key up once with TryGetValue")
    {
        Message = "Use TryGetValue, so that {0} does not look the key up again",
        Description = "ContainsKey finds the entry and then forgets it, so the indexer has to hash and compare the "
            + "key again. TryGetValue does both in one lookup.",
        SdkTwins = ["CA1854"],
    };

    protected override string[] Methods { get; } = ["ContainsKey"];

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        DoubleLookupMatcher.Match((IInvocationOperation)operation, context);
}
