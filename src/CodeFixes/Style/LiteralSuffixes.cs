namespace Headroom.CodeFixes.Style;

/// <summary>Writes <c>0U</c> for <c>(uint)0</c>.</summary>
internal static class LiteralSuffixes
{
    public static IEnumerable<TextChange> Restyle(WrittenCode code) =>
        from cast in code.Nodes.OfType<CastExpressionSyntax>()
        where cast.Expression is LiteralExpressionSyntax { Token.Value: int }
        let suffix = SuffixFor(cast)
        where suffix is not null && code.MayChange(cast.Span) && code.IsOriginal(cast.Span)
        select new TextChange(cast.Span, cast.Expression + suffix);

    private static string? SuffixFor(CastExpressionSyntax cast)
    {
        // In 0x1F, an F or a D would be a digit.
        bool isDecimal = cast.Expression.ToString().All(char.IsDigit);
        return (cast.Type as PredefinedTypeSyntax)?.Keyword.Kind() switch
        {
            SyntaxKind.UIntKeyword => "U",
            SyntaxKind.LongKeyword => "L",
            SyntaxKind.ULongKeyword => "UL",
            SyntaxKind.FloatKeyword when isDecimal => "F",
            SyntaxKind.DoubleKeyword when isDecimal => "D",
            SyntaxKind.DecimalKeyword when isDecimal => "M",
            _ => null,
        };
    }
}
