namespace Headroom.Analyzers.Syntax;

/// <summary>Finds an <c>#if</c> around a modifier, as in a library that is public in only some of its builds.</summary>
internal static class ConditionalModifiers
{
    public static bool AreOn(ISymbol symbol) => symbol.DeclaringSyntaxReferences
        .Select(reference => reference.GetSyntax())
        .Select(declaration => declaration is VariableDeclaratorSyntax ? declaration.Parent?.Parent : declaration)
        .OfType<MemberDeclarationSyntax>()
        .Any(AreOn);

    public static bool AreOn(MemberDeclarationSyntax member)
    {
        if (!member.ContainsDirectives)
        {
            return false;
        }

        var header = member.ChildNodesAndTokens().Where(part => !part.IsKind(SyntaxKind.AttributeList)).ToList();
        int afterModifiers = header[member.Modifiers.Count].SpanStart;

        // The other branch may hold more of the header, and a modifier with it.
        int end = member switch
        {
            BaseTypeDeclarationSyntax { OpenBraceToken.RawKind: not 0 } type => type.OpenBraceToken.SpanStart,
            BaseMethodDeclarationSyntax method => method.ParameterList.SpanStart,
            _ => afterModifiers,
        };
        return Directives.BranchInside(member, TextSpan.FromBounds(header[0].SpanStart, end))
            || Directives.TriviaNearDirectives(member, TextSpan.FromBounds(member.FullSpan.Start, afterModifiers))
                .Any(IsHiddenModifier);
    }

    private static bool IsHiddenModifier(SyntaxTrivia trivia) =>
        Directives.LastHiddenToken(trivia) is var last
        && (last.IsKeyword() || SyntaxFacts.GetContextualKeywordKind(last.Text) != SyntaxKind.None);
}
