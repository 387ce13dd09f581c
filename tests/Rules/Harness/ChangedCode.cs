using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Harness;

/// <summary>
/// Tells by their names which methods can reach what a fix changed, so that no other counts as a test.
/// </summary>
internal static class ChangedCode
{
    public static async Task<HashSet<string>> MethodsThatReachAsync(Project before, Project after)
    {
        var members = await MembersAsync(before);
        var kept = (await MembersAsync(after)).Select(OwnText).ToHashSet();
        var reaching = members.Where(member => !kept.Contains(OwnText(member))).SelectMany(NamesOf).ToHashSet();
        for (int known = 0; known < reaching.Count;)
        {
            known = reaching.Count;
            var users = members.FindAll(member => OwnTokens(member).Any(token => reaching.Contains(token.ValueText)));
            reaching.UnionWith(users.SelectMany(NamesOf));
        }

        return reaching;
    }

    private static async Task<List<MemberDeclarationSyntax>> MembersAsync(Project project) =>
    [
        .. (await Task.WhenAll(project.Documents.Select(file => file.GetSyntaxRootAsync())))
            .SelectMany(root => root!.DescendantNodes())
            .OfType<MemberDeclarationSyntax>()
            .Where(member => member is not BaseNamespaceDeclarationSyntax),
    ];

    private static string OwnText(MemberDeclarationSyntax member) => string.Join(' ', OwnTokens(member));

    private static IEnumerable<SyntaxToken> OwnTokens(MemberDeclarationSyntax member) =>
        member.DescendantTokens(node => node == member || node is not MemberDeclarationSyntax);

    /// <summary>A member of another type may be reached with no mention of its name, as an override is.</summary>
    private static IEnumerable<string> NamesOf(MemberDeclarationSyntax member) =>
        member.AncestorsAndSelf()
            .SelectMany(node => node is BaseFieldDeclarationSyntax field
                ? field.Declaration.Variables.Select(variable => variable.Identifier)
                : node.ChildTokens().Where(token => token.IsKind(SyntaxKind.IdentifierToken)))
            .Select(token => token.ValueText)
            .Where(name => name != "Fixture" || member is ConstructorDeclarationSyntax);
}
