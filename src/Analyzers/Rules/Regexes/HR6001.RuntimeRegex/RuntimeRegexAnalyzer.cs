namespace Headroom.Analyzers.Rules.Regexes;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class RuntimeRegexAnalyzer()
    : OperationAnalyzer(Metadata, OperationKind.Invocation, OperationKind.ObjectCreation)
{
    public static readonly RuleMetadata Metadata = new(
        "HR6001", "Generate a constant regular expression at compile time")
    {
        Message = "Use [GeneratedRegex], which turns this constant pattern into code at compile time",
        Description = "A Regex parses its pattern at run time, and then interprets or compiles it. "
            + "The source generator does that work during the build.",
        SdkTwins = ["SYSLIB1045"],
    };

    protected override bool AppliesTo(ProjectContext project) => project.Targets.Has(Capability.GeneratedRegex);

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (RegexCall.Of(operation) is not { Pattern: { } argument, FixedOptions: { } options } call)
        {
            return null;
        }

        var field = PatternField.Of(argument, context);
        if ((field?.Pattern ?? FixedValues.Of(argument)) is not string pattern)
        {
            return null;
        }

        // The attribute takes a constant number of milliseconds.
        var timeout = MatchTimeout.Of(call.Timeout);
        if (call.Timeout is not null && timeout is null)
        {
            return null;
        }

        if (IsLeftToPlainSearch(call, context) || HomeFor(call, context) is not { } home)
        {
            return null;
        }

        if (GeneratorLimits.Parse(pattern, options) is not { } tree)
        {
            return null;
        }

        var found = new RuntimeRegex(call, pattern, tree, options, home) { Field = field, Timeout = timeout };
        if (WarningContext.ReviewReason(operation, call.Definition.SelectMany(FixedValues.Parts)) is { } warning)
        {
            return found with { ReviewReason = warning, HasRewrite = false };
        }

        return found with
        {
            ReviewReason = ReviewReason(found, context),
            Payoff = call.SharesLocal ? Payoff.AddsCode : Payoff.Clear,
        };
    }

    private static bool IsLeftToPlainSearch(RegexCall call, RuleContext context) =>
        context.Reports(LiteralRegexAnalyzer.Metadata, call.Operation.Syntax.SyntaxTree)
        && LiteralRegexAnalyzer.Match(call, context) is not null;

    private static MemberHome? HomeFor(RegexCall call, RuleContext context)
    {
        var site = call.Operation.Syntax;
        if (Directives.AreInside(site) || !context.Supports(Capability.GeneratedRegex, site))
        {
            return null;
        }

        return MemberHome.For(call.Operation) is { } home && home.Nest.All(GeneratorLimits.CanExtend) ? home : null;
    }

    private static string? ReviewReason(RuntimeRegex found, RuleContext context)
    {
        if (GeneratorLimits.DependsOnCulture(found.Tree))
        {
            return "the pattern ignores case by the current culture, and generated code would not; "
                + "RegexOptions.CultureInvariant settles it";
        }

        if (EngineAgreement.FindRisk(found.Tree, found.Options) is { } risk)
        {
            return $"the interpreter and generated code may disagree on {risk}";
        }

        if (found.Timeout is null && DefaultTimeout.MayBeSet(context))
        {
            return $"generated code would read {DefaultTimeout.Setting} at another time";
        }

        if (found.Call.IsCreation && RegexIdentity.MayMatter(found, context))
        {
            return "other code gets this Regex, and would get the same object for every use of the pattern";
        }

        return found.Field is { IsNamedLikeConstant: false } field
            ? $"'{field.Name}' would become a constant, which may need another name"
            : null;
    }
}
