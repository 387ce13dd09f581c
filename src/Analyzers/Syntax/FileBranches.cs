using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Syntax;

/// <summary>
/// The <c>#if</c> branches of one file, indexed so that no site has to read the directives before it.
/// </summary>
internal sealed class FileBranches
{
    private static readonly ConditionalWeakTable<SyntaxTree, FileBranches> Known = new();

    private readonly SyntaxTree _tree;
    private readonly List<int> _directiveStarts = [];
    private readonly List<Branch?> _openAfterDirective = [];
    private readonly List<Branch> _all = [];

    private FileBranches(SyntaxTree tree)
    {
        _tree = tree;
        Directives = [.. DirectivesIn(tree.GetRoot())];
        Branch? open = null;
        foreach (var directive in Directives.Where(directive => directive.ParentTrivia.StartsOrEndsBranch()))
        {
            open = directive switch
            {
                IfDirectiveTriviaSyntax first => Add(new Branch(first, previous: null, open)),
                BranchingDirectiveTriviaSyntax next => Add(new Branch(next, open, open?.Outer)),
                _ => open?.Outer,
            };
            _directiveStarts.Add(directive.SpanStart);
            _openAfterDirective.Add(open);
        }
    }

    public SyntaxTree Tree => _tree;

    /// <summary>Those of every kind, in order.</summary>
    public IReadOnlyList<DirectiveTriviaSyntax> Directives { get; }

    public IReadOnlyList<Branch> All => _all;

    /// <summary>The identifiers and keywords in the code that this configuration leaves out.</summary>
    public HashSet<string> HiddenWords => field ??= [.. Syntax.Directives.DisabledWords(_tree.GetRoot())];

    /// <summary>What the branches declare, whether or not this configuration takes them.</summary>
    public List<ConditionalDeclaration> Declarations => field ??= [.. ConditionalDeclarations.InBranches(this)];

    public static FileBranches Of(SyntaxTree tree) => Known.GetValue(tree, static key => new FileBranches(key));

    public Branch? OpenAt(int position) =>
        DirectivesBefore(position) is > 0 and int count ? _openAfterDirective[count - 1] : null;

    public bool ChangeIn(TextSpan span) => DirectivesBefore(span.End) > DirectivesBefore(span.Start);

    private static IEnumerable<DirectiveTriviaSyntax> DirectivesIn(SyntaxNode root) =>
        root.DescendantTrivia(node => node.ContainsDirectives)
            .Where(trivia => trivia.IsDirective)
            .Select(trivia => (DirectiveTriviaSyntax)trivia.GetStructure()!);

    private Branch Add(Branch branch)
    {
        _all.Add(branch);
        return branch;
    }

    private int DirectivesBefore(int position)
    {
        int found = _directiveStarts.BinarySearch(position);
        return found < 0 ? ~found : found;
    }
}
