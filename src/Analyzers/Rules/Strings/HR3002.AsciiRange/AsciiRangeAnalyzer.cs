namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class AsciiRangeAnalyzer()
    : OperationAnalyzer(Metadata, OperationKind.Binary, OperationKind.Unary, OperationKind.IsPattern)
{
    public static readonly RuleMetadata Metadata = new("HR3002", "Test ASCII ranges with the char methods")
    {
        Message = "Use char.{0}(), which needs fewer branches",
        Description = "char.IsAsciiLetter and its kin test a range with one unsigned comparison, "
            + "and both cases of a letter at once.",
        Level = RuleLevel.Suggestion,
    };

    protected override bool AppliesTo(ProjectContext project) => project.Targets.Has(Capability.AsciiTests);

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (!IsWholeCondition(operation))
        {
            return null;
        }

        var tests = AsciiTest.In(operation).FindAll(test => MayBeReplaced(test, operation.Syntax));
        if (tests.Count == 0 || !context.Supports(Capability.AsciiTests, operation.Syntax))
        {
            return null;
        }

        // The call reads the character once, as only a single pattern did.
        var proven = tests.FindAll(test => !test.Test.IsRepeated || Effects.Of(test.Character).IsPure);
        if (proven.Count > 0)
        {
            return new AsciiRange(proven);
        }

        // A property most likely gives the same each time, while `text[i++]` is sure not to.
        var unproven = tests.FindAll(test =>
            test.Character is IPropertyReferenceOperation && Effects.Of(test.Character.ChildOperations).IsPure);
        return unproven.Count > 0
            ? new AsciiRange(unproven) { ReviewReason = $"{unproven[0].Character.Quote()} would be read only once" }
            : null;
    }

    private static bool IsWholeCondition(IOperation operation) =>
        (CharacterTest.IsLogical(operation) || operation is IIsPatternOperation)
        && !CharacterTest.IsLogical(operation.Parent);

    /// <summary>A directive, or a <c>checked</c> around one of the terms, would be lost with the old code.</summary>
    private static bool MayBeReplaced(AsciiTest test, SyntaxNode condition) =>
        !Directives.AreInside(condition, test.Span)
        && !condition.DescendantTokens(test.Span).Any(token => token.Parent is CheckedExpressionSyntax);
}

/// <summary>The ASCII tests in one condition.</summary>
internal sealed record AsciiRange(List<AsciiTest> Tests)
    : Finding(Location.Create(Tests[0].First.SyntaxTree, Tests[0].Span), Tests[0].Set.Method!);
