namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Since C# 11 a span can be matched against constant strings, but not against null or a type.</summary>
internal static class ConstantPatterns
{
    /// <summary>Whether this is an <c>is</c> or a <c>switch</c> that tests for nothing but constant strings.</summary>
    public static bool AreOnlyTests(IOperation? user) => user switch
    {
        IIsPatternOperation test => IsConstant(test.Pattern),

        // With no default arm, the value is boxed into the exception.
        ISwitchExpressionOperation choice =>
            choice.Arms.All(arm => IsConstant(arm.Pattern))
            && choice.Arms.Any(arm => arm is { Pattern: IDiscardPatternOperation, Guard: null }),

        // `goto case "a"` does not compile for a span.
        ISwitchOperation choice =>
            choice.Cases.SelectMany(section => section.Clauses).All(IsConstant) && !Body.Of(choice).HasGoto,
        _ => false,
    };

    private static bool IsConstant(ICaseClauseOperation clause) => clause switch
    {
        ISingleValueCaseClauseOperation single => single.Value.ConstantValue.Value is string,
        IPatternCaseClauseOperation pattern => IsConstant(pattern.Pattern),
        _ => clause is IDefaultCaseClauseOperation,
    };

    private static bool IsConstant(IPatternOperation pattern) =>
        pattern.DescendantsAndSelf().OfType<IPatternOperation>().All(part => part
            is IConstantPatternOperation { Value.ConstantValue.Value: string }
            or IDiscardPatternOperation or INegatedPatternOperation or IBinaryPatternOperation);
}
