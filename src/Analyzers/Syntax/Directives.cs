using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Syntax;

/// <summary>Questions about <c>#if</c>: which targets compile a line, and what other configurations hide.</summary>
internal static class Directives
{
    public static bool StartsOrEndsBranch(this SyntaxTrivia trivia) =>
        trivia.Kind() is SyntaxKind.IfDirectiveTrivia or SyntaxKind.ElifDirectiveTrivia
            or SyntaxKind.ElseDirectiveTrivia or SyntaxKind.EndIfDirectiveTrivia;

    /// <summary>False only if the conditions around a site exclude the target, whatever else is defined.</summary>
    public static bool MayBeActive(SyntaxNode site, Framework framework) =>
        BuildCondition.At(site).Evaluate(framework.Defines) != false;

    /// <summary>Whether a directive of any kind stands between the first and the last token of a node.</summary>
    public static bool AreInside(SyntaxNode node) => AreInside(node, node.Span);

    /// <summary>Whether a directive of any kind stands within a span of <paramref name="container"/>.</summary>
    public static bool AreInside(SyntaxNode container, TextSpan span) =>
        TriviaNearDirectives(container, span).Any(trivia => trivia.IsDirective);

    /// <summary>Whether a branch of an <c>#if</c> starts or ends within <paramref name="span"/>.</summary>
    public static bool BranchInside(SyntaxNode container, TextSpan span) =>
        container.ContainsDirectives && Branch.ChangesIn(container.SyntaxTree, span);

    /// <summary>Whether the same branches are open at two positions, or the second does not come later.</summary>
    public static bool AreBalanced(SyntaxNode container, int start, int end) =>
        !container.ContainsDirectives
        || end <= start
        || Branch.At(container.SyntaxTree, start) == Branch.At(container.SyntaxTree, end);

    /// <summary>Whether an <c>#if</c> that starts inside the container is still open at the end of the node.</summary>
    public static bool IsConditional(SyntaxNode node, SyntaxNode container) =>
        !AreBalanced(container, container.SpanStart, node.Span.End);

    /// <summary>Whether this configuration leaves out code within a span of <paramref name="container"/>.</summary>
    public static bool HideCode(SyntaxNode container, TextSpan span) => DisabledText(container, span).Any();

    /// <summary>The last token of some code that this configuration leaves out. None for any other trivia.</summary>
    public static SyntaxToken LastHiddenToken(SyntaxTrivia trivia) => trivia.IsKind(SyntaxKind.DisabledTextTrivia)
        ? SyntaxFactory.ParseTokens(trivia.ToString()).LastOrDefault(token => !token.IsKind(SyntaxKind.EndOfFileToken))
        : default;

    /// <summary>Whether this is hidden code that ends in an attribute, which belongs to what follows it.</summary>
    public static bool IsHiddenAttribute(SyntaxTrivia trivia) =>
        LastHiddenToken(trivia).IsKind(SyntaxKind.CloseBracketToken);

    /// <summary>Where this configuration leaves code out of a node.</summary>
    public static IEnumerable<TextSpan> DisabledSpans(SyntaxNode node) =>
        DisabledText(node, node.FullSpan).Select(trivia => trivia.Span);

    /// <summary>Whether the code that this configuration leaves out of a node has the name as a word.</summary>
    public static bool DisabledTextMentions(SyntaxNode node, string name) =>
        node.ContainsDirectives && Names.In(node).Disabled.Contains(name);

    /// <summary>The identifiers and keywords in the code that this configuration leaves out of a node.</summary>
    public static IEnumerable<string> DisabledWords(SyntaxNode node) =>
        DisabledText(node, node.FullSpan).SelectMany(trivia => WordsIn(trivia.ToString()));

    /// <summary>
    /// The identifiers and keywords in some code, and the words in its strings, which may name members.
    /// </summary>
    public static IEnumerable<string> WordsIn(string code) =>
        SyntaxFactory.ParseTokens(code).SelectMany(token => token switch
        {
            _ when token.IsKind(SyntaxKind.IdentifierToken) || token.IsKeyword() => [token.ValueText],
            _ when SyntaxFacts.IsPunctuation(token.Kind()) => [],
            _ => Regex.Split(token.Text, @"\W+").Where(word => word.Length > 0),
        });

    /// <summary>Whether each <c>#if</c> and <c>#region</c> that touches the span lies wholly inside it.</summary>
    public static bool AreWholeIn(SyntaxNode container, TextSpan span) =>
        TriviaNearDirectives(container, span)
            .Select(trivia => trivia.GetStructure())
            .OfType<DirectiveTriviaSyntax>()
            .SelectMany(directive => directive.GetRelatedDirectives())
            .All(related => span.Contains(related.Span));

    /// <summary>The trivia within a span, of those nodes that hold a directive.</summary>
    public static IEnumerable<SyntaxTrivia> TriviaNearDirectives(SyntaxNode container, TextSpan span) =>
        container.ContainsDirectives
            ? container.DescendantTrivia(span, node => node.ContainsDirectives)
                .Where(trivia => span.Contains(trivia.Span))
            : [];

    private static IEnumerable<SyntaxTrivia> DisabledText(SyntaxNode container, TextSpan span) =>
        TriviaNearDirectives(container, span).Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia));
}
