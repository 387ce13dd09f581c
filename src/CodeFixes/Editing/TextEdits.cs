namespace Headroom.CodeFixes.Editing;

/// <summary>Small edits of code that works with strings.</summary>
internal static class TextEdits
{
    /// <summary>Replaces code that may touch a keyword, as in <c>return(a || b)</c>.</summary>
    public static void ReplaceApart(this Edit edit, TextSpan span, string code)
    {
        var text = edit.Layout.Text;
        edit.Replace(span, Gap(span.Start - 1) + code + Gap(span.End));

        string Gap(int position) =>
            position >= 0 && position < text.Length && char.IsLetterOrDigit(text[position]) ? " " : "";
    }

    /// <summary>Replaces an expression that may touch a keyword, in parentheses if its place needs them.</summary>
    public static void ReplaceApart(this Edit edit, SyntaxNode expression, string code) =>
        edit.ReplaceApart(expression.Span, Code.Operand(code, Code.RequiredAt(expression)));

    /// <summary><c>text.Length</c> for a name that stays where it is, so without its comments.</summary>
    public static string LengthOf(ExpressionSyntax text) =>
        $"{text.ReplaceTrivia(text.DescendantTrivia(), (_, _) => default).NormalizeWhitespace()}.Length";

    /// <summary>What follows a string to make a span of it, throwing for null if it may be null.</summary>
    public static string AsSpan(ExpressionSyntax text, bool mayBeNull) =>
        mayBeNull ? $".AsSpan(0, {LengthOf(text)})" : ".AsSpan()";
}
