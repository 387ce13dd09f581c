namespace Headroom.CodeFixes.Editing;

/// <summary>
/// Finds trivia, tokens and members by position. Roslyn's own searches step through all earlier statements of a block,
/// which makes Fix All quadratic.
/// </summary>
internal static class Trivia
{
    /// <summary>The tokens that meet <paramref name="span"/> with their text or their trivia.</summary>
    public static IEnumerable<SyntaxToken> TokensIn(this SyntaxNode root, TextSpan span)
    {
        for (int position = span.Start; position < span.End;)
        {
            var token = root.FindToken(position);
            yield return token;
            position = token.FullSpan.End;
        }
    }

    /// <summary>The trivia that start within <paramref name="span"/>.</summary>
    public static IEnumerable<SyntaxTrivia> TriviaIn(this SyntaxNode root, TextSpan span) =>
        root.TokensIn(span)
            .SelectMany(token => token.LeadingTrivia.Concat(token.TrailingTrivia))
            .Where(trivia => span.Contains(trivia.SpanStart));

    /// <summary>The token after a node, which at the end of a file is the empty one.</summary>
    public static SyntaxToken NextToken(this SyntaxNode node) => node.SyntaxTree.GetRoot().FindToken(node.FullSpan.End);

    /// <summary>The innermost member, type or namespace around a position, or else the root.</summary>
    public static SyntaxNode MemberAt(this SyntaxNode root, int position) =>
        root.FindToken(position).Parent?.FirstAncestorOrSelf<MemberDeclarationSyntax>() ?? root;

    /// <summary>Whether a result of <see cref="MemberAt"/> is a type, a namespace or the root.</summary>
    public static bool HoldsMembers(this SyntaxNode node) =>
        node is BaseTypeDeclarationSyntax or BaseNamespaceDeclarationSyntax or CompilationUnitSyntax;

    /// <summary>Whether an <c>#if</c> leaves out the code at <paramref name="position"/>.</summary>
    public static bool IsDisabledAt(this SyntaxNode root, int position) =>
        root.ContainsDirectives
        && root.FindToken(position).LeadingTrivia.Any(trivia => IsDisabled(trivia) && trivia.Span.Contains(position));

    /// <summary>The code that an <c>#if</c> leaves out.</summary>
    public static IEnumerable<SyntaxTrivia> DisabledCode(this SyntaxNode root) =>
        root.DescendantTrivia(node => node.ContainsDirectives).Where(IsDisabled);

    /// <summary>Where the line of a token ends, if only comments follow it there.</summary>
    public static int? EndOfLine(this SyntaxToken token)
    {
        var lineBreak = token.TrailingTrivia.FirstOrDefault(trivia => trivia.IsKind(SyntaxKind.EndOfLineTrivia));
        return lineBreak.IsKind(SyntaxKind.None) ? null : lineBreak.SpanStart;
    }

    private static bool IsDisabled(SyntaxTrivia trivia) => trivia.IsKind(SyntaxKind.DisabledTextTrivia);
}
