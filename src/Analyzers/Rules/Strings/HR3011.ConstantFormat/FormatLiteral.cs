using System.Globalization;
using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A place in a format for the value of an argument.</summary>
/// <param name="Digits">Where the argument's number stands in the literal's code.</param>
/// <param name="Specifier">What follows the colon, as it is written.</param>
internal sealed record Hole(int Index, TextSpan Digits, string Specifier);

/// <summary>A string literal that means the same with a <c>$</c> before it and code in its holes.</summary>
internal sealed record FormatLiteral(string Code, List<Hole> Holes)
{
    /// <summary>A doubled brace, a hole that both syntaxes read alike, or else a brace that they may not.</summary>
    private static readonly Regex Braces = new(
        """\{\{|\}\}|\{(?<index>[0-9]{1,2})(, ?-?[0-9]{1,4})?"""
        + """(:(?<specifier>[^{}":\s]([^{}"\r\n]*[^{}"\s])?)(?<!\\.))?\}|(?<stray>[{}])""");

    /// <summary>The literals of a format that is one literal or a sum of them. Null for any other format.</summary>
    public static List<FormatLiteral>? AllOf(ExpressionSyntax format)
    {
        var literals = new List<FormatLiteral>();
        foreach (var node in format.DescendantNodesAndSelf().Where(node => !node.IsKind(SyntaxKind.AddExpression)))
        {
            if (Of(node) is not { } literal)
            {
                return null;
            }

            literals.Add(literal);
        }

        return literals;
    }

    private static FormatLiteral? Of(SyntaxNode node)
    {
        if (node is not LiteralExpressionSyntax { Token: var token } || !token.IsKind(SyntaxKind.StringLiteralToken))
        {
            return null;
        }

        // An escape may stand for a brace.
        if (token.Text.Count(IsBrace) != token.ValueText.Count(IsBrace))
        {
            return null;
        }

        var braces = Braces.Matches(token.Text).Cast<Match>().ToList();
        return braces.Exists(brace => brace.Groups["stray"].Success)
            ? null
            : new(token.Text, [.. braces.Where(brace => brace.Groups["index"].Success).Select(HoleOf)]);
    }

    private static bool IsBrace(char character) => character is '{' or '}';

    private static Hole HoleOf(Match hole)
    {
        var digits = hole.Groups["index"];
        int index = int.Parse(digits.Value, CultureInfo.InvariantCulture);
        return new(index, new(digits.Index, digits.Length), hole.Groups["specifier"].Value);
    }
}
