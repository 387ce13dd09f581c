namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class NeedlessSplitAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR3009", "Do not split a string for less than all its pieces")
    {
        Message = "{0}, instead of copying every piece",
        Description = "Split allocates an array, and a string for each piece. "
            + "One piece, their number or one pass over them needs less.",
    };

    protected override string[] Methods { get; } = ["Split"];

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (SplitCall.Of((IInvocationOperation)operation) is not { } split || MemberHome.RunsOnce(operation))
        {
            return null;
        }

        var found = (NeedlessSplit?)SplitQuery.Match(split, context) ?? PieceLoop.Match(split, context);

        // Without the framework's extension methods, there is nothing to offer for review.
        return found?.ExtensionCalls.All(name => Extensions.ReviewReason(name, operation, context) is null) == true
            ? found
            : null;
    }
}

internal abstract record NeedlessSplit(SplitCall Split, string Advice)
    : Finding(Split.Code.Member.Name.GetLocation(), Advice)
{
    /// <summary>Whether a span of the string must be made in a way that throws for null.</summary>
    public bool GuardsNull { get; init; }
}
