namespace Headroom.CodeFixes.Engine;

/// <summary>The parts of one file that the sites of a round have taken.</summary>
internal sealed class Territory
{
    /// <summary>In order and apart from each other. An empty span stands for an insertion.</summary>
    private readonly List<TextSpan> _taken = [];
    private readonly HashSet<Change> _shared = [];

    public bool Admits(FilePatch patch) => Spans(patch).All(span => Colliding(span).Count == 0);

    public void Add(FilePatch patch)
    {
        foreach (var span in Spans(patch).ToList())
        {
            var (index, count) = Colliding(span);
            var merged = count == 0 ? span : TextSpan.FromBounds(Math.Min(span.Start, _taken[index].Start), Math.Max(span.End, _taken[index + count - 1].End));
            _taken.RemoveRange(index, count);
            _taken.Insert(index, merged);
        }

        _shared.UnionWith(patch.Changes.Where(change => change.IsShared));
    }

    private IEnumerable<TextSpan> Spans(FilePatch patch) => patch.Changes.Where(change => !_shared.Contains(change)).Select(change => change.Span).Concat(patch.Claims);

    /// <summary>The taken spans that share text with <paramref name="span"/>, or that have an insertion strictly inside the other.</summary>
    private (int Index, int Count) Colliding(TextSpan span)
    {
        int index = ~_taken.BinarySearch(span, Comparer<TextSpan>.Create((taken, _) => taken.End <= span.Start ? -1 : 1));
        int end = index;
        while (end < _taken.Count && _taken[end].Start < span.End)
        {
            end++;
        }

        return (index, end - index);
    }
}
