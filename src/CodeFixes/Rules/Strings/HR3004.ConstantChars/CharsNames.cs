using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

/// <summary>Names a field that holds constant characters.</summary>
internal static class CharsNames
{
    private const int MostNamed = 3;

    private static readonly Dictionary<char, string> Names = new()
    {
        [' '] = "Space",
        ['\t'] = "Tab",
        ['\r'] = "Return",
        ['\n'] = "LineFeed",
        ['\0'] = "Nul",
        [','] = "Comma",
        [';'] = "Semicolon",
        [':'] = "Colon",
        ['.'] = "Dot",
        ['/'] = "Slash",
        ['\\'] = "Backslash",
        ['-'] = "Dash",
        ['_'] = "Underscore",
        ['"'] = "Quote",
        ['\''] = "Apostrophe",
        ['?'] = "QuestionMark",
        ['#'] = "Hash",
        ['&'] = "Ampersand",
        ['='] = "Equals",
        ['|'] = "Pipe",
        ['*'] = "Star",
        ['+'] = "Plus",
        ['@'] = "At",
        ['%'] = "Percent",
        ['$'] = "Dollar",
        ['!'] = "ExclamationMark",
    };

    /// <summary>After the characters if they are few, or else after what they do to which text.</summary>
    public static IEnumerable<string?> For(ConstantChars found)
    {
        string role = RoleIn(found.Method);
        var call = (InvocationExpressionSyntax)found.Site;
        var receiver = (call.Expression as MemberAccessExpressionSyntax)?.Expression;
        string? subject = Naming.Pascal(Naming.Of(receiver)) is { Length: > 2 } name ? name : null;
        return [Spell(found.Chars.Value), subject + role, role, HomeEdits.MemberAround(found.Site) + role];
    }

    /// <summary>A name such as <c>CommaOrSemicolon</c> or <c>CommaChars</c>.</summary>
    private static string? Spell(string characters)
    {
        if (characters.Length > MostNamed || !characters.All(Names.ContainsKey))
        {
            return null;
        }

        string names = string.Join("Or", characters.Select(character => Names[character]));
        return characters.Length == 1 ? $"{names}Chars" : names;
    }

    private static string RoleIn(string method) => method switch
    {
        "Split" => "Separators",
        "Trim" or "TrimStart" or "TrimEnd" => "TrimChars",
        "IndexOfAnyExcept" or "LastIndexOfAnyExcept" or "ContainsAnyExcept" => "AllowedChars",
        _ => "SpecialChars",
    };
}
