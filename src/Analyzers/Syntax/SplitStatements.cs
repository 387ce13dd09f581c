namespace Headroom.Analyzers.Syntax;

/// <summary>
/// Finds an <c>#if</c> that holds only a part of a statement, such as an operand, a condition or a <c>checked</c>.
/// The rest of that statement looks unconditional, and is not.
/// </summary>
internal static class SplitStatements
{
    /// <param name="code">The member or initialiser around the site.</param>
    public static bool AffectsProofAt(SyntaxNode site, SyntaxNode code)
    {
        var atSite = BuildCondition.At(site);
        return Directives.TriviaNearDirectives(code, BodyOf(code))
            .Where(Splits)
            .Any(trivia => BranchesBeside(trivia).Any(branch => atSite.LeavesOpen(BuildCondition.Of(branch))));
    }

    private static TextSpan BodyOf(SyntaxNode code) => code switch
    {
        BaseMethodDeclarationSyntax method => TextSpan.FromBounds(method.ParameterList.SpanStart, method.Span.End),
        CompilationUnitSyntax file => TextSpan.FromBounds(
            file.Members[0].SpanStart, file.Members.Last(member => member is GlobalStatementSyntax).Span.End),
        _ => code.Span,
    };

    private static IEnumerable<Branch?> BranchesBeside(SyntaxTrivia trivia) =>
        [Branch.At(trivia.SyntaxTree!, trivia.SpanStart), Branch.At(trivia.SyntaxTree!, trivia.Span.End)];

    private static bool Splits(SyntaxTrivia trivia)
    {
        if (trivia.IsKind(SyntaxKind.DisabledTextTrivia))
        {
            return !AreWholeStatements(trivia.ToString());
        }

        return trivia.StartsOrEndsBranch() && !IsBetweenStatements(trivia.Token);
    }

    private static bool AreWholeStatements(string code) =>
        !SyntaxFactory.ParseStatement($"{{ switch (0) {{ default: {code} }} }}").ContainsDiagnostics;

    /// <param name="next">The token after the directive.</param>
    private static bool IsBetweenStatements(SyntaxToken next)
    {
        if (next.Parent is BlockSyntax or SwitchStatementSyntax && next.IsKind(SyntaxKind.CloseBraceToken))
        {
            return Directives.AreBalanced(next.Parent, next.Parent.SpanStart, next.SpanStart);
        }

        var statement = next.Parent!.AncestorsAndSelf().TakeWhile(node => node.SpanStart == next.SpanStart)
            .LastOrDefault();
        return statement is GlobalStatementSyntax or SwitchSectionSyntax or CompilationUnitSyntax
            || (statement is StatementSyntax && statement.Parent is BlockSyntax or SwitchSectionSyntax);
    }
}
