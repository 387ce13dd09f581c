namespace Headroom.CodeFixes.Style;

/// <summary>Writes <c>a + (b * c)</c> where the file wants precedence spelled out.</summary>
internal static class Parentheses
{
    public static IEnumerable<TextChange> Restyle(WrittenCode code)
    {
        foreach (var inner in code.Nodes.OfType<BinaryExpressionSyntax>())
        {
            var (start, end) = (new TextSpan(inner.SpanStart, 0), new TextSpan(inner.Span.End, 0));
            if (inner.Parent is not BinaryExpressionSyntax outer || !IsUnclear(inner, outer, code.Style))
            {
                continue;
            }

            if (code.MayChange(start) && code.MayChange(end) && code.IsOriginal(outer.Span))
            {
                yield return new(start, "(");
                yield return new(end, ")");
            }
        }
    }

    private static bool IsUnclear(BinaryExpressionSyntax inner, BinaryExpressionSyntax outer, CodeStyle style)
    {
        Precedence[] both = [Code.PrecedenceOf(inner), Code.PrecedenceOf(outer)];
        if (both[0] == both[1])
        {
            return false;
        }

        return both.All(IsLogical) ? style.ClarifiesLogic : both.All(IsArithmetic) && style.ClarifiesArithmetic;
    }

    private static bool IsLogical(Precedence precedence) => precedence is Precedence.Or or Precedence.And;

    private static bool IsArithmetic(Precedence precedence) =>
        precedence is (>= Precedence.BitwiseOr and <= Precedence.BitwiseAnd)
            or (>= Precedence.Shift and <= Precedence.Multiplicative);
}
