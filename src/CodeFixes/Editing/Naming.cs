namespace Headroom.CodeFixes.Editing;

/// <summary>Suggests names that come from the user's own. Each may give null, which the allocator skips.</summary>
internal static class Naming
{
    private static readonly char[] SpaceOnly = { ' ' };

    /// <summary>The last name in an expression, as a local would be called: <c>this._unitPrices</c> gives <c>unitPrices</c>.</summary>
    public static string? Of(SyntaxNode? expression)
    {
        while (true)
        {
            switch (expression)
            {
                case SimpleNameSyntax name: return Camel(name.Identifier.ValueText);
                case MemberAccessExpressionSyntax access: expression = access.Name; break;
                case ElementAccessExpressionSyntax element: return Singular(Of(element.Expression));
                case ParenthesizedExpressionSyntax inner: expression = inner.Expression; break;
                case CastExpressionSyntax cast: expression = cast.Expression; break;
                case PostfixUnaryExpressionSyntax postfix: expression = postfix.Operand; break;
                default: return null;
            }
        }
    }

    /// <summary><c>prices</c> gives <c>price</c> and <c>entries</c> gives <c>entry</c>. A word that is no plural gives null.</summary>
    public static string? Singular(string? name)
    {
        bool Ends(string suffix) => name.Length > suffix.Length + 1 && name.EndsWith(suffix, StringComparison.Ordinal);
        return name is null || !Ends("s") || Ends("ss") || Ends("us") || Ends("is") ? null
            : Ends("ies") ? name.Substring(0, name.Length - 3) + "y"
            : Ends("sses") || Ends("xes") || Ends("shes") || Ends("tches") ? name.Substring(0, name.Length - 2)
            : name.Substring(0, name.Length - 1);
    }

    /// <summary><c>TRY_HARDER</c>, <c>m_tryHarder</c> and <c>"try harder"</c> all give <c>tryHarder</c>.</summary>
    public static string? Camel(string? text)
    {
        if (Pascal(text) is not { } name)
        {
            return null;
        }

        int capitals = name.TakeWhile(char.IsUpper).Count();
        int lowered = capitals > 1 && capitals < name.Length && char.IsLower(name[capitals]) ? capitals - 1 : Math.Max(capitals, 1);
        return name.Substring(0, lowered).ToLowerInvariant() + name.Substring(lowered);
    }

    public static string? Pascal(string? text)
    {
        text = text is { Length: > 2 } && text[1] == '_' && text[0] is 'm' or 's' ? text.Substring(2) : text ?? "";
        bool shouts = !text.Any(char.IsLower);
        var words = new string([.. text.Select(character => char.IsLetterOrDigit(character) ? character : ' ')]).Split(SpaceOnly, StringSplitOptions.RemoveEmptyEntries);
        string name = string.Concat(words.Select(word => char.ToUpperInvariant(word[0]) + (shouts ? word.Substring(1).ToLowerInvariant() : word.Substring(1))));
        return name.Length > 0 && char.IsLetter(name[0]) ? name : null;
    }
}
