namespace Headroom.CodeFixes.Editing;

/// <summary>The names that a rewriter would like for a new local or member, in the project's style.</summary>
/// <param name="wishes">In camel or Pascal case, the best first. There is at least one.</param>
/// <param name="qualifiers">The names of the variables at the site, which tell it apart from others.</param>
internal sealed class NameWishes(List<string> wishes, IEnumerable<string> qualifiers, NamingStyle? style)
{
    /// <summary>Whether a new local or member may have the name.</summary>
    public static bool IsUsable(string name) =>
        SyntaxFacts.IsValidIdentifier(name)
        && SyntaxFacts.GetKeywordKind(name) == SyntaxKind.None
        && name is not ("var" or "field" or "await" or "_");

    /// <summary>The wishes, and then the likes of <c>pricesIndex</c>, which say more than <c>index2</c>.</summary>
    public IEnumerable<string> InOrder() => wishes.Concat(Qualified()).Select(Styled).Where(IsUsable);

    public string Numbered(int number) => Styled(wishes[0] + number);

    private IEnumerable<string> Qualified() =>
        from wish in wishes.Where(wish => wish.Length > 2).Take(1)
        from qualifier in qualifiers
        where !Contains(wish, qualifier) && !Contains(qualifier, wish)
        select (char.IsUpper(wish[0]) ? Naming.Pascal(qualifier) : qualifier) + Naming.Pascal(wish);

    private static bool Contains(string name, string part) =>
        name.IndexOf(part, StringComparison.OrdinalIgnoreCase) >= 0;

    private string Styled(string name) => style?.Apply(name) ?? name;
}
