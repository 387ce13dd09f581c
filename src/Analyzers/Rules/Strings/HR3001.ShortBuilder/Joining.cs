namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Parts that become one expression.</summary>
/// <param name="Continues">Whether it is added to the text so far, and so need not be a string by itself.</param>
internal sealed record Joining(List<TextPart> Parts, bool Continues)
{
    /// <summary><c>string.Concat</c> takes this many strings without an array.</summary>
    private const int ConcatOperands = 4;

    public bool Interpolates { get; private init; }

    /// <summary>Whether the one part needs no operator: it follows a <c>+=</c>, or is a string and not null.</summary>
    public bool IsSinglePart => Parts.Count == 1 && (Continues || IsNonNullString(Parts[0]));

    /// <summary>Whether <c>+</c> would not give a string, as none is among its first two operands.</summary>
    public bool LacksString => Parts.Count == 1 ? !IsSinglePart : !Parts[0].IsString && !Parts[1].IsString;

    /// <param name="result">The call that the expression replaces, if it gets no statement of its own.</param>
    public static Joining Of(List<TextPart> parts, bool continues, IOperation? result, RuleContext context)
    {
        var joining = new Joining(WithLiteralsMerged(parts), continues);
        bool interpolates = joining.GainsByInterpolation() && joining.MayInterpolate(result, context);
        return joining with { Interpolates = interpolates };
    }

    private static List<TextPart> WithLiteralsMerged(List<TextPart> parts)
    {
        var merged = new List<TextPart>();
        foreach (var part in parts)
        {
            if (part.Kind == PartKind.Literal && merged.LastOrDefault() is { Kind: PartKind.Literal } previous)
            {
                merged[merged.Count - 1] = previous with { Spelling = previous.Spelling + part.Spelling };
            }
            else
            {
                merged.Add(part);
            }
        }

        return merged;
    }

    private static bool IsNonNullString(TextPart part) =>
        part.Kind == PartKind.String ? Nullness.IsNotNull(part.Value) : part.IsString;

    /// <summary>It formats a number in place, and <c>$"{text}"</c> is the shortest way to turn null into "".</summary>
    private bool GainsByInterpolation()
    {
        if (Parts.Count == 1)
        {
            return Parts[0].Kind == PartKind.String && !IsSinglePart;
        }

        // `text += a + b + c` is still one call of Concat.
        bool formats = Parts.Exists(part => part.Kind is PartKind.Value or PartKind.Interpolated);
        return formats && (!Continues || Parts.Count >= ConcatOperands);
    }

    private bool MayInterpolate(IOperation? result, RuleContext context) =>
        Parts.TrueForAll(part => part.FitsInterpolation)
        && context.Supports(Capability.FastInterpolation, Parts[0].Syntax)
        && (result is null || InterpolationPlaces.StaysAString(result));
}
