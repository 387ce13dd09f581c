namespace Headroom.CodeFixes.Engine;

/// <summary>The parts of one file that the sites of a pass have taken.</summary>
/// <remarks>
/// A rule reserves what its own proofs rest on, but knows nothing of other rules. So in one pass, only one rule may
/// change a member or the header of a type.
/// </remarks>
internal sealed class ReservedSpans(SyntaxNode root)
{
    private readonly SpanSet _owned = new();
    private readonly SpanSet _shared = new();
    private readonly HashSet<Change> _made = [];
    private readonly Dictionary<SyntaxNode, IRewriter> _rules = [];

    public bool Admits(FilePatch patch, IRewriter rule) =>
        Reservations(patch).All(IsFree)
        && Members(patch).All(member => !_rules.TryGetValue(member, out var owner) || owner == rule);

    public void Add(FilePatch patch, IRewriter rule)
    {
        foreach (var reservation in Reservations(patch))
        {
            (reservation.IsShared ? _shared : _owned).Add(reservation.Span);
        }

        foreach (var member in Members(patch))
        {
            _rules[member] = rule;
        }

        _made.UnionWith(patch.Changes.Where(change => change.IsShared));
    }

    private bool IsFree(Reservation wanted) =>
        !_owned.Meets(wanted.Span) && (wanted.IsShared || !_shared.Meets(wanted.Span));

    private IEnumerable<Reservation> Reservations(FilePatch patch) =>
        patch.Changes.Where(change => !_made.Contains(change))
            .Select(change => new Reservation(change.Span, IsShared: false))
            .Concat(patch.Reservations);

    private IEnumerable<SyntaxNode> Members(FilePatch patch) =>
        patch.Changes.Select(change => change.Span)
            .Concat(patch.Reservations.Select(reservation => reservation.Span))
            .Select(MemberChangedBy)
            .OfType<SyntaxNode>();

    /// <summary>Null for a place between members, where any rule may add one.</summary>
    private SyntaxNode? MemberChangedBy(TextSpan span) => root.MemberAt(span.Start) switch
    {
        // Top-level statements are one method.
        GlobalStatementSyntax => root,
        BaseTypeDeclarationSyntax type when span.Start >= type.OpenBraceToken.Span.End => null,
        var member => span.Start < member.Span.End ? member : null,
    };
}
