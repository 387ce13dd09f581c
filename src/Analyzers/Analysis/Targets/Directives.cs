namespace Headroom.Analyzers.Analysis;

/// <summary>Questions about <c>#if</c>: which targets compile a line, and what other configurations hide in disabled text.</summary>
internal static class Directives
{
    /// <summary>False only if the conditions around <paramref name="site"/> exclude the target, whatever the project's own symbols are.</summary>
    public static bool MayBeActive(SyntaxNode site, Framework framework)
    {
        bool? Holds(Branch branch) => branch.Condition is { } condition ? Evaluate(condition, framework) : true;
        return Branch.Around(site.SyntaxTree, site.SpanStart).TrueForAll(branch => Holds(branch) != false && !branch.Earlier.Exists(earlier => Holds(earlier) == true));
    }

    /// <summary>Whether a directive of any kind stands between the first and the last token of <paramref name="node"/>.</summary>
    public static bool AreInside(SyntaxNode node) => node.ContainsDirectives && AreInside(node, node.Span);

    /// <summary>Whether a directive of any kind stands within <paramref name="span"/>, which lies in <paramref name="container"/>.</summary>
    public static bool AreInside(SyntaxNode container, TextSpan span) =>
        container.ContainsDirectives && container.DescendantTrivia(span, child => child.ContainsDirectives).Any(trivia => trivia.IsDirective && span.Contains(trivia.Span));

    /// <summary>Whether an <c>#if</c>, <c>#elif</c>, <c>#else</c> or <c>#endif</c> stands within <paramref name="span"/>.</summary>
    public static bool BranchInside(SyntaxNode container, TextSpan span) => container.ContainsDirectives && Branch.ChangesIn(container.SyntaxTree, span);

    /// <summary>Whether the same <c>#if</c> branches are open at two positions in <paramref name="container"/>, or the second does not come later.</summary>
    public static bool AreBalanced(SyntaxNode container, int start, int end) =>
        !container.ContainsDirectives || end <= start || Branch.At(container.SyntaxTree, start) == Branch.At(container.SyntaxTree, end);

    /// <summary>Whether an <c>#if</c> that starts inside <paramref name="container"/> is still open at the end of <paramref name="node"/>.</summary>
    public static bool IsConditional(SyntaxNode node, SyntaxNode container) => !AreBalanced(container, container.SpanStart, node.Span.End);

    /// <summary>Whether this configuration leaves out code within <paramref name="span"/>, which lies in <paramref name="container"/>.</summary>
    public static bool HideCode(SyntaxNode container, TextSpan span) =>
        container.ContainsDirectives
        && container.DescendantTrivia(span, child => child.ContainsDirectives).Any(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia) && span.Contains(trivia.Span));

    /// <summary>Whether code that this configuration leaves out of <paramref name="node"/> contains <paramref name="name"/> as a word.</summary>
    public static bool DisabledTextMentions(SyntaxNode node, string name) => node.ContainsDirectives && Names.In(node).Disabled.Contains(name);

    /// <summary>The identifiers and keywords in the code that this configuration leaves out of <paramref name="node"/>.</summary>
    public static IEnumerable<string> DisabledWords(SyntaxNode node) =>
        node.ContainsDirectives
            ? node.DescendantTrivia(child => child.ContainsDirectives).Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia)).SelectMany(trivia => Words.In(trivia.ToString()))
            : [];

    /// <summary>Whether each <c>#if</c> and <c>#region</c> that touches the span lies wholly inside it, so that it can be copied.</summary>
    public static bool AreWholeIn(SyntaxNode container, TextSpan span) =>
        !container.ContainsDirectives || container.DescendantTrivia(span, node => node.ContainsDirectives)
            .Where(trivia => trivia.IsDirective && span.Contains(trivia.Span))
            .SelectMany(trivia => ((DirectiveTriviaSyntax)trivia.GetStructure()!).GetRelatedDirectives())
            .All(related => span.Contains(related.Span));

    private static bool? Evaluate(ExpressionSyntax condition, Framework framework)
    {
        Operations.GuardStack();
        return condition switch
        {
            IdentifierNameSyntax name => framework.Defines(name.Identifier.ValueText),
            LiteralExpressionSyntax literal => literal.IsKind(SyntaxKind.TrueLiteralExpression),
            ParenthesizedExpressionSyntax inner => Evaluate(inner.Expression, framework),
            PrefixUnaryExpressionSyntax not => !Evaluate(not.Operand, framework),
            BinaryExpressionSyntax binary => (binary.Kind(), Evaluate(binary.Left, framework), Evaluate(binary.Right, framework)) switch
            {
                (SyntaxKind.LogicalAndExpression, var left, var right) => left & right,
                (SyntaxKind.LogicalOrExpression, var left, var right) => left | right,
                (SyntaxKind.EqualsExpression, var left, var right) => !(left ^ right),
                (_, var left, var right) => left ^ right,
            },
            _ => null,
        };
    }
}
