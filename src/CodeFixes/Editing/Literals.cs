using System.Globalization;

namespace Headroom.CodeFixes.Editing;

/// <summary>Writes literals that a file can hold whatever its encoding, so that an escape stays an escape.</summary>
internal static class Literals
{
    /// <param name="source">
    /// The code that the value came from, in the file that the literal is for. A character beyond ASCII is written as
    /// itself only if this code has it so.
    /// </param>
    public static string Of(string value, SyntaxNode? source = null) =>
        Escape(SymbolDisplay.FormatLiteral(value, quote: true), source);

    /// <inheritdoc cref="Of(string, SyntaxNode?)"/>
    public static string Of(char value, SyntaxNode? source = null) =>
        Escape(SymbolDisplay.FormatLiteral(value, quote: true), source);

    private static string Escape(string literal, SyntaxNode? source)
    {
        string spelled = source?.ToString() ?? "";
        return string.Concat(literal.Select(character => IsPlain(character)
            ? character.ToString()
            : @"\u" + ((int)character).ToString("X4", CultureInfo.InvariantCulture)));

        // Half of a surrogate pair must not be written without the other.
        bool IsPlain(char character) =>
            character <= '~' || (!char.IsSurrogate(character) && spelled.Contains(character));
    }
}
