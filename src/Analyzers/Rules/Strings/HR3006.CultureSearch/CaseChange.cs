namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A call of <c>ToLower</c>, <c>ToUpper</c> or their invariant forms.</summary>
/// <param name="Span">The call without its receiver.</param>
internal sealed record CaseChange(TextSpan Span, bool Lowers)
{
    /// <summary>
    /// The calls that serve to ignore case in a comparison. Empty unless both sides are sure to have the same case:
    /// <c>name.ToUpper() == name</c> asks about the case, and does not ignore it.
    /// </summary>
    public static List<TextSpan> Between(IOperation left, IOperation right) => (Of(left), Of(right)) switch
    {
        ({ } first, { } second) when first.Lowers == second.Lowers => [first.Span, second.Span],
        ({ } only, null) when only.LeavesAlone(right) => [only.Span],
        (null, { } only) when only.LeavesAlone(left) => [only.Span],
        _ => [],
    };

    public static CaseChange? Of(IOperation value)
    {
        var access = value as IConditionalAccessOperation;
        if ((access?.WhenNotNull ?? value) is not IInvocationOperation { Arguments.IsEmpty: true } call
            || !call.TargetMethod.ContainingType.IsString()
            || call.TargetMethod.Name is not ("ToLower" or "ToUpper" or "ToLowerInvariant" or "ToUpperInvariant"))
        {
            return null;
        }

        int? start = ((InvocationExpressionSyntax)call.Syntax).Expression switch
        {
            MemberAccessExpressionSyntax member => member.Expression.Span.End,
            MemberBindingExpressionSyntax when access?.Syntax is ConditionalAccessExpressionSyntax whole =>
                whole.Expression.Span.End,
            MemberBindingExpressionSyntax binding => binding.SpanStart,
            _ => null,
        };
        bool lowers = call.TargetMethod.Name is "ToLower" or "ToLowerInvariant";
        return start is null ? null : new(TextSpan.FromBounds(start.Value, call.Syntax.Span.End), lowers);
    }

    private bool LeavesAlone(IOperation value) =>
        value.ConstantValue.Value is string text
        && text == (Lowers ? text.ToLowerInvariant() : text.ToUpperInvariant());
}
