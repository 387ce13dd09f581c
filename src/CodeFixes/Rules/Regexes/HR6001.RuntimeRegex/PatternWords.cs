using System.Text.RegularExpressions;
using Headroom.Analyzers.Rules.Regexes;

namespace Headroom.CodeFixes.Rules.Regexes;

/// <summary>Describes a pattern in words that can go into a name.</summary>
internal static class PatternWords
{
    private const int MinWordLength = 3;

    private static readonly string[] Numbers = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];

    /// <summary>The usual name of a well-known pattern, or null.</summary>
    public static string? OfWhole(string pattern) => pattern switch
    {
        @"\s" or @"\s+" or @"\s{2,}" => "Whitespace",
        @"\d" or @"\d+" or "[0-9]" or "[0-9]+" => "Digits",
        @"\D" or @"\D+" or "[^0-9]" or "[^0-9]+" or @"[^\d]" => "NonDigits",
        @"\w+" or @"\b\w+\b" => "Word",
        @"\W" or @"\W+" => "NonWord",
        @"\r?\n" or @"\r\n?|\n" or @"\r\n|\r|\n" => "LineBreak",
        _ => null,
    };

    /// <summary>
    /// The author's words come first: <c>^time=\d+</c> gives Time, Equals and Digits, and <c>(?&lt;port&gt;\d{4})</c>
    /// gives Port and FourDigits.
    /// </summary>
    public static IEnumerable<string> In(PatternNode pattern)
    {
        var nodes = pattern.DescendantsAndSelf().ToList();
        string letters = string.Concat(nodes.Select(node => node switch
        {
            { Kind: PatternKind.Capture } => $" {node.Text} ",
            { Kind: PatternKind.Character, Text.Length: 1 } => node.Text,
            _ => " ",
        }));
        var spelled = string.Concat(letters.Select(character => char.IsLetter(character) ? character : ' '))
            .Split(' ')
            .Where(word => word.Length >= MinWordLength)
            .Select(Naming.Pascal);
        return spelled.OfType<string>().Concat(Describe(pattern));
    }

    private static IEnumerable<string> Describe(PatternNode node)
    {
        if (node.Kind == PatternKind.Character)
        {
            return OfCharacter(node.Text) is { } word ? [word] : [];
        }

        var words = node.Children.SelectMany(Describe);
        return node.IsLoop && !node.RepeatsGroup && node.Iterations is ( >= 2 and <= 9 and var least, var most)
            && least == most
                ? words.Select(word => Numbers[(int)least - 2] + word)
                : words;
    }

    private static string? OfCharacter(string text) => text switch
    {
        @"\d" or "[0-9]" => "Digits",
        @"\s" or " " => "Space",
        @"\w" => "Word",
        @"\D" => "NonDigits",
        @"\S" => "NonSpace",
        @"\W" => "NonWord",
        @"\n" or @"\r" or "\n" or "\r" => "LineBreak",
        @"\t" or "\t" => "Tab",
        "." => null,
        "[a-z]" or @"\p{Ll}" => "Lowercase",
        "[A-Z]" or @"\p{Lu}" => "Uppercase",
        "[a-zA-Z]" or "[A-Za-z]" or @"\p{L}" => "Letters",
        _ when text[0] == '[' => OfClass(text.Substring(1, text.Length - 2)),
        _ => OfSign(text.Last()),
    };

    private static string? OfClass(string members)
    {
        if (members.StartsWith("^", StringComparison.Ordinal))
        {
            return OfClass(members.Substring(1)) is { } word ? "Non" + word : null;
        }

        bool hasLetters = Regex.IsMatch(members, @"[a-zA-Z]-[a-zA-Z]|\\w|\\p\{L");
        bool hasDigits = Regex.IsMatch(members, @"[0-9]-[0-9]|\\d");
        return (hasLetters, hasDigits) switch
        {
            (true, true) => Regex.IsMatch(members, "a-f|A-F") ? "Hex" : "Alphanumeric",
            (true, false) => "Letters",
            (false, true) => "Digits",
            _ => members.Replace(@"\", "").Select(OfSign).FirstOrDefault(word => word is not null),
        };
    }

    private static string? OfSign(char sign) => sign switch
    {
        '!' => "Exclamation",
        '"' or '\'' => "Quote",
        '#' => "Hash",
        '$' => "Dollar",
        '%' => "Percent",
        '&' => "Ampersand",
        '(' or ')' => "Parenthesis",
        '*' => "Star",
        '+' => "Plus",
        ',' => "Comma",
        '-' => "Dash",
        '.' => "Dot",
        '/' => "Slash",
        ':' => "Colon",
        ';' => "Semicolon",
        '<' or '>' => "AngleBracket",
        '=' => "Equals",
        '?' => "QuestionMark",
        '@' => "AtSign",
        '[' or ']' => "Bracket",
        '\\' => "Backslash",
        '^' => "Caret",
        '_' => "Underscore",
        '`' => "Backtick",
        '{' or '}' => "Brace",
        '|' => "Bar",
        '~' => "Tilde",
        _ => null,
    };
}
