namespace Headroom.Analyzers.Rules.Queries;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class RecursiveIteratorAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Loop)
{
    public static readonly RuleMetadata Metadata = new("HR8005", "Walk a tree with a stack, not a recursive iterator")
    {
        Message = "Walk with one stack, so that '{0}' does not pass each item through an iterator for each level",
        Description = "An iterator that yields its own recursive calls allocates an iterator for each node, and "
            + "passes each item up through all those above it.",
        Level = RuleLevel.Suggestion,
    };

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        operation is IForEachLoopOperation loop && Recursion.Of(loop) is { } recursion
            ? RecursiveIterator.Match(recursion, context)
            : null;
}
