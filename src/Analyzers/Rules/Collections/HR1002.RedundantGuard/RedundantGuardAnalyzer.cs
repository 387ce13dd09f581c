namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class RedundantGuardAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR1002", "Drop the lookup that guards Add or Remove")
    {
        Message = "Drop this lookup: {0} makes the same one",
        Description = "Remove, a set's Add and TryAdd look for the key themselves and say whether they did anything. "
            + "A test before them does that work twice.",
        SdkTwins = ["CA1853", "CA1864", "CA1868"],
    };

    protected override string[] Methods => RedundantGuardMatcher.Lookups;

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var call = (IInvocationOperation)operation;
        return RedundantGuardMatcher.Find(call, context, replacedReads: []) is { } found
            && !IsLeftToOtherRule(call, context)
            ? found
            : null;
    }

    /// <summary>Those rules also remove the lookups that follow.</summary>
    private static bool IsLeftToOtherRule(IInvocationOperation call, RuleContext context)
    {
        var tree = call.Syntax.SyntaxTree;
        if (context.Reports(DoubleLookupAnalyzer.Metadata, tree)
            && DoubleLookupMatcher.Match(call, context) is { IsProven: true })
        {
            return true;
        }

        return context.Reports(EntryUpdateAnalyzer.Metadata, tree)
            && EntryUpdate.Match(call, context) is { IsProven: true };
    }
}
