namespace Headroom.Analyzers.Syntax;

/// <summary>Finds an <c>#if</c> around a modifier, as in a library that is public in only some of its builds.</summary>
internal static class ConditionalModifiers
{
    public static bool AreOn(ISymbol symbol) => symbol.DeclaringSyntaxReferences
        .Select(reference => reference.GetSyntax())
        .Select(declaration => declaration is VariableDeclaratorSyntax ? declaration.Parent?.Parent : declaration)
        .OfType<MemberDeclarationSyntax>()
        .Any(AreOn);

    private static bool AreOn(MemberDeclarationSyntax member)
    {
        if (!member.ContainsDirectives)
        {
            return false;
        }

        var header = member.ChildNodesAndTokens().Where(part => !part.IsKind(SyntaxKind.AttributeList)).ToList();
        int afterModifiers = header[member.Modifiers.Count].SpanStart;

        // A type may have its whole header twice. A member that does is found by its name in the hidden code.
        int end = (member as BaseTypeDeclarationSyntax)?.OpenBraceToken.SpanStart ?? 0;
        return Directives.BranchInside(member, TextSpan.FromBounds(header[0].SpanStart, Math.Max(end, afterModifiers)))
            || Directives.TriviaNearDirectives(member, TextSpan.FromBounds(member.FullSpan.Start, afterModifiers))
                .Any(IsHiddenModifier);
    }

    private static bool IsHiddenModifier(SyntaxTrivia trivia) =>
        Directives.LastHiddenToken(trivia) is var last
        && (last.IsKeyword() || SyntaxFacts.GetContextualKeywordKind(last.Text) != SyntaxKind.None);
}
