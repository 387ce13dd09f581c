namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A part of a path is null for a null path, while that of its span is empty.</summary>
internal static class PathPart
{
    /// <summary>The guard that makes the uses of a part treat null as they did, or null if none does.</summary>
    /// <param name="subjects">The last copy of the chain, or each use of its local.</param>
    public static CutGuard? GuardFor(List<Cut> cuts, IOperation copy, IReadOnlyList<IOperation> subjects)
    {
        var path = cuts[0].Source;
        if (Nullness.IsNotNull(path) || (cuts.Count == 1 && subjects.All(TakesNullAsEmpty)))
        {
            return CutGuard.None;
        }

        // The guard throws sooner than a member of the null part did, so nothing may show in between.
        bool throwsAtOnce = cuts.Count > 1
            ? Effects.Of(cuts[1].Values).IsHarmless
            : subjects[0] == copy && IsDereferencedAtOnce(copy);
        return throwsAtOnce && SpanPlaces.IsRepeatable(path) ? CutGuard.Whole : null;
    }

    private static bool IsDereferencedAtOnce(IOperation part) => part.Parent switch
    {
        IInvocationOperation call => Effects.Of(call.Arguments.Select(argument => argument.Value)).IsHarmless,
        IPropertyReferenceOperation property => property.Arguments.IsEmpty,
        _ => false,
    };

    private static bool TakesNullAsEmpty(IOperation part) => part.Parent switch
    {
        IBinaryOperation test => IsSomeText(test.LeftOperand) || IsSomeText(test.RightOperand),
        IArgumentOperation { Parent: IInvocationOperation call } when call.TargetMethod.ContainingType.IsString() =>
            call.TargetMethod.Name is "IsNullOrEmpty" or "IsNullOrWhiteSpace"
            || call.Arguments.Select(argument => argument.Value).Prepend(call.Instance).Any(IsSomeText),
        var user => ConstantPatterns.AreOnlyTests(user) && !user!.Has(IsTestForEmpty),
    };

    private static bool IsSomeText(IOperation? value) => value?.ConstantValue.Value is string { Length: > 0 };

    private static bool IsTestForEmpty(IOperation value) =>
        value.ConstantValue.Value is "" && value.Parent is IConstantPatternOperation or ICaseClauseOperation;
}
