namespace Headroom.Analyzers.Rules.Queries;

internal static class Renaming
{
    /// <summary>Whether a use of a variable gives its name to a member of an anonymous type.</summary>
    public static bool Shows(SyntaxNode use) =>
        use.Parent is AnonymousObjectMemberDeclaratorSyntax { NameEquals: null };
}
