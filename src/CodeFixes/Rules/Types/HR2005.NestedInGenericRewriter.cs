using Headroom.Analyzers.Rules.Types;

namespace Headroom.CodeFixes.Rules.Types;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class NestedInGenericRewriter()
    : Rewriter<NestedInGeneric>(new NestedInGenericAnalyzer(), "Move the type out")
{
    /// <summary>A type that uses the moved one no longer needs the outer type.</summary>
    public override bool UncoversOtherMembers => true;

    protected override void Rewrite(NestedInGeneric move, Edit edit)
    {
        edit.ChangesDeclarations();
        edit.Supersedes(move.Type);
        var declaration = move.Declaration;
        var moved = edit.SpanWithComments(declaration);
        var changes = move.StaysPrivate ? [] : new List<(TextSpan, string)> { MakeInternal(declaration) };
        foreach (var name in move.IsRenamed ? NamesOf(move) : [])
        {
            if (name.SyntaxTree == declaration.SyntaxTree && moved.Contains(name.Span))
            {
                changes.Add((name.Span, move.Name));
            }
            else
            {
                edit.In(name.Parent!).Replace(name.Span, move.Name);
            }
        }

        edit.AddMemberAfter(move.Outermost, edit.Cut(declaration, changes));
    }

    private static (TextSpan, string) MakeInternal(BaseTypeDeclarationSyntax declaration)
    {
        if (declaration.Modifiers.IndexOf(SyntaxKind.PrivateKeyword) is >= 0 and int index)
        {
            return (declaration.Modifiers[index].Span, "internal");
        }

        var first = declaration.ChildTokens().First();
        return (first.Span, $"internal {first.Text}");
    }

    private static IEnumerable<SyntaxToken> NamesOf(NestedInGeneric move) => move.Declaration.ChildNodes()
        .Where(member => member is ConstructorDeclarationSyntax or DestructorDeclarationSyntax)
        .SelectMany(member => member.ChildTokens().Where(token => token.IsKind(SyntaxKind.IdentifierToken)))
        .Append(move.Declaration.Identifier)
        .Concat(move.Mentions.Select(mention => mention.Identifier));
}
