using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>One branch of an <c>#if</c>. A file's branches are indexed once, so that no site has to read the directives before it.</summary>
internal sealed class Branch
{
    private static readonly ConditionalWeakTable<SyntaxTree, Index> Known = new();

    private readonly Branch? _previous;
    private readonly Branch? _outer;

    private Branch(BranchingDirectiveTriviaSyntax directive, Branch? previous, Branch? outer) =>
        (Condition, _previous, _outer) = ((directive as ConditionalDirectiveTriviaSyntax)?.Condition, previous, outer);

    /// <summary>Null for an <c>#else</c>.</summary>
    public ExpressionSyntax? Condition { get; }

    /// <summary>The earlier branches of the same <c>#if</c>, in order.</summary>
    public List<Branch> Earlier => Chain(_previous, branch => branch._previous);

    /// <summary>The innermost branch that is open at a position, or null.</summary>
    public static Branch? At(SyntaxTree tree, int position) => IndexOf(tree) is var index && index.CountBefore(position) is > 0 and var count ? index.Open[count - 1] : null;

    /// <summary>All branches that are open at a position, outermost first.</summary>
    public static List<Branch> Around(SyntaxTree tree, int position) => Chain(At(tree, position), branch => branch._outer);

    /// <summary>Whether a branch starts or ends within <paramref name="span"/>.</summary>
    public static bool ChangesIn(SyntaxTree tree, TextSpan span) => IndexOf(tree) is var index && index.CountBefore(span.End) > index.CountBefore(span.Start);

    private static Index IndexOf(SyntaxTree tree) => Known.GetValue(tree, static key => Read(key.GetRoot()));

    private static Index Read(SyntaxNode root)
    {
        var (index, open) = (new Index([], []), (Branch?)null);
        foreach (var trivia in root.DescendantTrivia(node => node.ContainsDirectives))
        {
            if (trivia.Kind() is SyntaxKind.IfDirectiveTrivia or SyntaxKind.ElifDirectiveTrivia or SyntaxKind.ElseDirectiveTrivia or SyntaxKind.EndIfDirectiveTrivia)
            {
                open = trivia.GetStructure() switch
                {
                    IfDirectiveTriviaSyntax first => new Branch(first, null, open),
                    BranchingDirectiveTriviaSyntax next => new Branch(next, open, open?._outer),
                    _ => open?._outer,
                };
                index.Starts.Add(trivia.SpanStart);
                index.Open.Add(open);
            }
        }

        return index;
    }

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

    /// <summary>Where each directive starts, and the branch that is open after it.</summary>
    private sealed record Index(List<int> Starts, List<Branch?> Open)
    {
        public int CountBefore(int position) => Starts.BinarySearch(position) is var found && found < 0 ? ~found : found;
    }
}
