using System.Text.RegularExpressions;

namespace Headroom.CodeFixes.Editing;

/// <summary>Suggests names that come from the user's own. Each may give null, which the allocator skips.</summary>
internal static class Naming
{
    /// <summary>Endings of plurals and their singulars. The first that fits counts, and null is no plural.</summary>
    private static readonly (string Plural, string? Singular)[] Endings =
    [
        ("ss", null), ("us", null), ("is", null),
        ("ies", "y"), ("sses", "ss"), ("xes", "x"), ("shes", "sh"), ("tches", "tch"), ("s", ""),
    ];

    /// <summary>The last name in an expression, as for a local: <c>this._prices</c> gives <c>prices</c>.</summary>
    public static string? Of(SyntaxNode? expression)
    {
        Operations.GuardStack();
        return expression switch
        {
            SimpleNameSyntax name => Camel(name.Identifier.ValueText),
            MemberAccessExpressionSyntax access => Of(access.Name),
            ElementAccessExpressionSyntax element => Singular(Of(element.Expression)),
            ParenthesizedExpressionSyntax inner => Of(inner.Expression),
            CastExpressionSyntax cast => Of(cast.Expression),
            PostfixUnaryExpressionSyntax postfix => Of(postfix.Operand),
            _ => null,
        };
    }

    /// <summary><c>prices</c> gives <c>price</c> and <c>entries</c> gives <c>entry</c>. Null for no plural.</summary>
    public static string? Singular(string? name)
    {
        var (plural, singular) = Array.Find(Endings, ending =>
            name?.Length > ending.Plural.Length + 1 && name.EndsWith(ending.Plural, StringComparison.Ordinal));
        return singular is null ? null : name!.Substring(0, name.Length - plural.Length) + singular;
    }

    /// <summary><c>TRY_HARDER</c>, <c>m_tryHarder</c> and <c>"try harder"</c> all give <c>tryHarder</c>.</summary>
    public static string? Camel(string? text)
    {
        if (Pascal(text) is not { } name)
        {
            return null;
        }

        // In URLText, the last capital starts the next word.
        int capitals = name.TakeWhile(char.IsUpper).Count();
        bool startsNextWord = capitals > 1 && capitals < name.Length && char.IsLower(name[capitals]);
        int lowered = startsNextWord ? capitals - 1 : Math.Max(capitals, 1);
        return name.Substring(0, lowered).ToLowerInvariant() + name.Substring(lowered);
    }

    public static string? Pascal(string? text)
    {
        text = Regex.Replace(text ?? "", "^[ms]_(?=.)", "");
        string cased = text.Any(char.IsLower) ? text : text.ToLowerInvariant();
        var words = Regex.Split(cased, @"[^\p{L}\p{Nd}]+").Where(word => word.Length > 0);
        string name = string.Concat(words.Select(word => char.ToUpperInvariant(word[0]) + word.Substring(1)));
        return name.Length > 0 && char.IsLetter(name[0]) ? name : null;
    }
}
