namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Reads literals as they are written, so that they can be joined with their escapes intact.</summary>
internal static class LiteralSpelling
{
    /// <summary><c>\x</c> would swallow digits that follow it, and the others may hide a brace.</summary>
    private static readonly string[] UnsafeEscapes = [@"\x", @"\u007", @"\U0000007"];

    /// <summary>A string or character literal as it is written between double quotes, or null.</summary>
    public static string? Of(SyntaxNode expression)
    {
        if (expression is not LiteralExpressionSyntax { Token: { Text: var text } token }
            || UnsafeEscapes.Any(text.Contains))
        {
            return null;
        }

        return token.Kind() switch
        {
            SyntaxKind.CharacterLiteralToken when text == "'\"'" => "\\\"",
            SyntaxKind.CharacterLiteralToken when text == @"'\''" => "'",
            SyntaxKind.CharacterLiteralToken => text.Substring(1, text.Length - 2),
            SyntaxKind.StringLiteralToken when text[0] != '@' => text.Substring(1, text.Length - 2),
            _ => null,
        };
    }
}
