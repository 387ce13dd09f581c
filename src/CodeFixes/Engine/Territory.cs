namespace Headroom.CodeFixes.Engine;

/// <summary>The parts of one file that the sites of a round have taken.</summary>
internal sealed class Territory
{
    private readonly SpanSet _owned = new();
    private readonly SpanSet _shared = new();
    private readonly HashSet<Change> _made = [];

    public bool Admits(FilePatch patch) => !Claims(patch).Any(claim => _owned.Meets(claim.Span) || (!claim.IsShared && _shared.Meets(claim.Span)));

    public void Add(FilePatch patch)
    {
        foreach (var claim in Claims(patch))
        {
            (claim.IsShared ? _shared : _owned).Add(claim.Span);
        }

        _made.UnionWith(patch.Changes.Where(change => change.IsShared));
    }

    private IEnumerable<Claim> Claims(FilePatch patch) =>
        patch.Changes.Where(change => !_made.Contains(change)).Select(change => new Claim(change.Span, IsShared: false)).Concat(patch.Claims);
}
