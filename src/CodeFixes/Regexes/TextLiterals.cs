namespace Headroom.CodeFixes.Regexes;

internal static class TextLiterals
{
    /// <summary>A verbatim literal where that spares doubling backslashes and hides nothing.</summary>
    public static string Pattern(string text) =>
        text.Contains('\\') && text.All(character => character is >= ' ' and <= '~') ? $"@\"{text.Replace("\"", "\"\"")}\"" : Regular(text);

    public static string Regular(string text) => SymbolDisplay.FormatLiteral(text, quote: true);

    public static string Character(char character) => SymbolDisplay.FormatLiteral(character, quote: true);
}
