namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A string whose search moves to a span.</summary>
/// <param name="MayBeNull">Whether the span must be made in a way that throws for null, as the search did.</param>
internal sealed record SearchedText(ExpressionSyntax Text, string Method, bool MayBeNull)
{
    public string[] ExtensionCalls => ["AsSpan", Method];

    /// <summary>Null unless the call searches a whole string, which a span can do alike.</summary>
    public static SearchedText? Of(IInvocationOperation call, RuleContext context)
    {
        if (call is not { TargetMethod.Name: "IndexOfAny" or "LastIndexOfAny", Arguments.Length: 1, Instance: { } text }
            || !call.TargetMethod.ContainingType.IsString())
        {
            return null;
        }

        if (PlainCall.Of(call) is not { } plain || !context.Supports(Capability.TextSpans, plain.Syntax))
        {
            return null;
        }

        var searched = new SearchedText(plain.Receiver, call.TargetMethod.Name, !Nullness.IsNotNull(text));
        if (searched.MayBeNull && !SpanPlaces.IsRepeatable(text))
        {
            return null;
        }

        bool mayBeTakenOver =
            searched.ExtensionCalls.Any(name => Extensions.ReviewReason(name, call, context) is not null);
        return mayBeTakenOver ? null : searched;
    }
}
