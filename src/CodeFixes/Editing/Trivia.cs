namespace Headroom.CodeFixes.Editing;

/// <summary>Finds trivia and tokens by position. Roslyn's own searches step through all earlier statements of a block, which makes Fix All quadratic.</summary>
internal static class Trivia
{
    /// <summary>The trivia that start within <paramref name="span"/>.</summary>
    public static IEnumerable<SyntaxTrivia> TriviaIn(this SyntaxNode root, TextSpan span)
    {
        for (int position = span.Start; position < span.End;)
        {
            var token = root.FindToken(position);
            foreach (var trivia in token.LeadingTrivia.Concat(token.TrailingTrivia).Where(trivia => span.Contains(trivia.SpanStart)))
            {
                yield return trivia;
            }

            position = token.FullSpan.End;
        }
    }

    /// <summary>The token after a node, which at the end of a file is the empty one.</summary>
    public static SyntaxToken NextToken(this SyntaxNode node) => node.SyntaxTree.GetRoot().FindToken(node.FullSpan.End);

    /// <summary>Whether an <c>#if</c> leaves out the code at <paramref name="position"/>.</summary>
    public static bool IsDisabledAt(this SyntaxNode root, int position) =>
        root.ContainsDirectives && root.FindToken(position).LeadingTrivia.Any(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia) && trivia.Span.Contains(position));
}
