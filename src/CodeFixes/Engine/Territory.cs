namespace Headroom.CodeFixes.Engine;

/// <summary>The parts of one file that the sites of a round have taken.</summary>
internal sealed class Territory
{
    private readonly SpanSet _taken = new();
    private readonly HashSet<Change> _shared = [];

    public bool Admits(FilePatch patch) => !Spans(patch).Any(_taken.Meets);

    public void Add(FilePatch patch)
    {
        foreach (var span in Spans(patch))
        {
            _taken.Add(span);
        }

        _shared.UnionWith(patch.Changes.Where(change => change.IsShared));
    }

    private IEnumerable<TextSpan> Spans(FilePatch patch) => patch.Changes.Where(change => !_shared.Contains(change)).Select(change => change.Span).Concat(patch.Claims);
}
