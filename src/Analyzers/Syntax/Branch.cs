namespace Headroom.Analyzers.Syntax;

/// <summary>One branch of an <c>#if</c>.</summary>
internal sealed class Branch(BranchingDirectiveTriviaSyntax directive, Branch? previous, Branch? outer)
{
    public BranchingDirectiveTriviaSyntax Directive => directive;

    /// <summary>Null for an <c>#else</c>.</summary>
    public ExpressionSyntax? Condition => (directive as ConditionalDirectiveTriviaSyntax)?.Condition;

    /// <summary>Its code, up to the next directive of the same <c>#if</c> or the end of the file.</summary>
    public TextSpan Span => TextSpan.FromBounds(
        directive.FullSpan.End,
        directive.GetRelatedDirectives().Find(next => next.SpanStart > directive.SpanStart)?.SpanStart
            ?? directive.SyntaxTree.Length);

    /// <summary>The branch before this one in the same <c>#if</c>.</summary>
    public Branch? Previous => previous;

    /// <summary>The branch that holds this one's <c>#if</c>.</summary>
    public Branch? Outer => outer;

    /// <summary>The earlier branches of the same <c>#if</c>, in order.</summary>
    public List<Branch> Earlier => Chain(previous, branch => branch.Previous);

    /// <summary>The innermost branch that is open at a position, or null.</summary>
    public static Branch? At(SyntaxTree tree, int position) => FileBranches.Of(tree).OpenAt(position);

    /// <summary>All branches that are open at a position, outermost first.</summary>
    public static List<Branch> Around(SyntaxTree tree, int position) =>
        Chain(At(tree, position), branch => branch.Outer);

    /// <summary>Whether a branch starts or ends within <paramref name="span"/>.</summary>
    public static bool ChangesIn(SyntaxTree tree, TextSpan span) => FileBranches.Of(tree).ChangeIn(span);

    private static List<Branch> Chain(Branch? last, Func<Branch, Branch?> before)
    {
        var chain = new List<Branch>();
        for (; last is not null; last = before(last))
        {
            chain.Add(last);
        }

        chain.Reverse();
        return chain;
    }
}
