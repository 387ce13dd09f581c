namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ManyNeedlesAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR3010", "Search for many strings in one pass")
    {
        Message = "Search for these {0} strings with a SearchValues<string>, which reads the text once",
        Description = "Each Contains reads the whole text again. SearchValues looks for all the strings at once.",
        Level = RuleLevel.Suggestion,
    };

    private const int FewestNeedles = 4;

    protected override string[] Methods { get; } = ["Contains", "IndexOf"];

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (NeedleTest.Around((IInvocationOperation)operation) is not { } first || first.Joins(first.Previous()))
        {
            return null;
        }

        List<NeedleTest> tests = [first];
        while (tests.Last().Next() is { } next && first.Joins(next))
        {
            tests.Add(next);
        }

        if (tests.Count < FewestNeedles || !CanSearchAtOnce(tests, context) || MemberHome.RunsOnce(operation))
        {
            return null;
        }

        return CachedValueHome.For(operation, parts: [], context) is { } home
            ? new ManyNeedles(tests, home, MayBeNull: !Nullness.IsNotNull(first.Text)) { Payoff = Payoff.AddsCode }
            : null;
    }

    private static bool CanSearchAtOnce(List<NeedleTest> tests, RuleContext context) =>
        context.Supports(Capability.StringSearchValues, tests[0].Test.Syntax)
        && SpanPlaces.IsRepeatable(tests[0].Text)
        && !Directives.AreInside(tests.Last().Test.Parent!.Syntax);
}

/// <summary>Searches of one text for constants, which follow each other in a condition.</summary>
internal sealed record ManyNeedles(List<NeedleTest> Tests, CachedValueHome Home, bool MayBeNull)
    : Finding(Tests[0].Code.Syntax.GetLocation(), $"{Tests.Count}")
{
    public override IEnumerable<string> ExtensionCalls => ["AsSpan", "ContainsAny"];

    public override IEnumerable<NewMember> NewMembers => [Home.NewMember];
}
