namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class EntryUpdateAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR1003", "Update a dictionary entry with one lookup")
    {
        Message = "Use CollectionsMarshal.GetValueRefOrAddDefault, which finds or adds the entry with one lookup",
        Description = "Reading an entry and storing it again takes two or three lookups. A reference to its value "
            + "serves both with one.",
        Level = RuleLevel.Suggestion,
    };

    protected override string[] Methods => Lookup.Methods;

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        EntryUpdate.Match((IInvocationOperation)operation, context);
}
