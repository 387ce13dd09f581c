namespace Headroom.CodeFixes.Style;

/// <summary>A file with a pass's fixes in it. Only the text that they wrote may be restyled.</summary>
/// <param name="model">The semantic model of the changed file, which costs a new compilation.</param>
internal sealed class WrittenCode(
    SyntaxNode before,
    SyntaxNode after,
    TextMap map,
    CodeStyle style,
    RuleContext context,
    Func<Task<SemanticModel>> model)
{
    private readonly Dictionary<SyntaxNode, string> _oldMembers = [];

    public SyntaxNode Root => after;

    public SourceText Text => after.SyntaxTree.GetText();

    public CodeStyle Style => style;

    public IReadOnlyList<TextSpan> Spans => map.Written;

    /// <summary>The nodes that hold some written text.</summary>
    public List<SyntaxNode> Nodes => field ??= FindNodes();

    public Task<SemanticModel> ModelAsync() => model();

    /// <summary>Whether a span lies within the text of one change, or at its edge.</summary>
    public bool MayChange(TextSpan span) => map.IndexOfWritten(span) >= 0;

    /// <summary>Whether a fix wrote some text and did not just move it. The user's own code keeps its style.</summary>
    public bool IsOriginal(TextSpan span)
    {
        var member = before.MemberAt(map.Back(span).Start);
        return !_oldMembers.GetOrAdd(member, member.ToString).Contains(Text.ToString(span));
    }

    /// <summary>Whether every target that compiles a node has a language feature.</summary>
    public bool Supports(Capability capability, SyntaxNode node) =>
        context.Supports(capability, before.FindToken(map.Back(node.Span).Start).Parent!);

    /// <summary>Whether another build of the file may have a different nullable context.</summary>
    public bool NullableContextVaries => context.Project.OtherBuilds.Vary(BuildSettings.Nullable, before.SyntaxTree);

    private List<SyntaxNode> FindNodes()
    {
        var (nodes, seen) = (new List<SyntaxNode>(), new HashSet<SyntaxNode>());
        foreach (var token in map.Written.SelectMany(after.TokensIn))
        {
            for (var node = token.Parent; node is not null && seen.Add(node); node = node.Parent)
            {
                nodes.Add(node);
            }
        }

        return nodes;
    }
}
