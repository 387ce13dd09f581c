namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A string whose search moves to a span.</summary>
/// <param name="MayBeNull">Whether the span must be made in a way that throws for null, as the search did.</param>
internal sealed record SearchedText(ExpressionSyntax Text, bool MayBeNull)
{
    /// <summary>Null unless the call searches a whole string, which a span can do alike.</summary>
    public static SearchedText? Of(IInvocationOperation call, RuleContext context)
    {
        if (call is not { TargetMethod.Name: "IndexOfAny" or "LastIndexOfAny", Arguments.Length: 1, Instance: { } text } || !text.Type.IsString()
            || SpanPlaces.PlainCall(call) is not var (syntax, member) || !context.Supports(Capability.TextSpans, syntax)
            || SpanPlaces.MayBeTaken(call, text.Type, "AsSpan", context) || SpanPlaces.MayBeTaken(call, SpanPlaces.ReadOnlyChars(context), call.TargetMethod.Name, context))
        {
            return null;
        }

        bool mayBeNull = !TextNullness.IsNotNull(text);
        return !mayBeNull || SpanPlaces.IsRepeatable(text) ? new(member.Expression, mayBeNull) : null;
    }
}
