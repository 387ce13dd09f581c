using System.Globalization;

namespace Headroom.CodeFixes.Strings;

/// <summary>Small pieces of writing that the string rules share.</summary>
internal static class Spelling
{
    /// <summary>A literal in plain ASCII, which suits a file of any encoding.</summary>
    public static string Literal(string value) => Escape(SymbolDisplay.FormatLiteral(value, quote: true));

    /// <inheritdoc cref="Literal(string)"/>
    public static string Literal(char value) => Escape(SymbolDisplay.FormatLiteral(value, quote: true));

    /// <summary>Replaces an expression that may touch the keyword before it, as in <c>return(a || b)</c>, or the one after it.</summary>
    public static void ReplaceApart(this Edit edit, TextSpan span, string code)
    {
        var text = edit.Layout.Text;
        string Gap(int position) => position >= 0 && position < text.Length && char.IsLetterOrDigit(text[position]) ? " " : "";
        edit.Replace(span, Gap(span.Start - 1) + code + Gap(span.End));
    }

    /// <inheritdoc cref="ReplaceApart(Edit, TextSpan, string)"/>
    public static void ReplaceApart(this Edit edit, SyntaxNode expression, string code) => edit.ReplaceApart(expression.Span, Code.Operand(code, Code.RequiredAt(expression)));

    private static string Escape(string literal) =>
        string.Concat(literal.Select(character => character < 127 ? character.ToString() : "\\u" + ((int)character).ToString("X4", CultureInfo.InvariantCulture)));
}
