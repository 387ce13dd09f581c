namespace Headroom.CodeFixes.Editing;

/// <summary>Parts of one file, kept in order and apart from each other. An empty span stands for a place between two characters.</summary>
internal sealed class SpanSet
{
    private readonly List<TextSpan> _spans = [];

    /// <summary>Whether a part shares text with <paramref name="span"/>, or one of the two is a place strictly inside the other.</summary>
    public bool Meets(TextSpan span) => Meeting(span).Count > 0;

    public void Add(TextSpan span)
    {
        var (index, count) = Meeting(span);
        var merged = count == 0 ? span : TextSpan.FromBounds(Math.Min(span.Start, _spans[index].Start), Math.Max(span.End, _spans[index + count - 1].End));
        _spans.RemoveRange(index, count);
        _spans.Insert(index, merged);
    }

    /// <summary>Takes out each part that meets <paramref name="span"/>.</summary>
    public void Remove(TextSpan span)
    {
        var (index, count) = Meeting(span);
        _spans.RemoveRange(index, count);
    }

    /// <summary>These parts and the new text of some changes, as they lie in the changed file.</summary>
    public SpanSet After(IEnumerable<TextChange> changes)
    {
        var (moved, shift) = (new SpanSet(), 0);
        var parts = _spans.Select(span => (Span: span, Growth: 0)).Concat(changes.Select(change => (change.Span, Growth: change.NewText!.Length - change.Span.Length)));
        foreach (var (span, growth) in parts.OrderBy(part => part.Span.Start).ThenBy(part => part.Span.End))
        {
            // A part that starts inside a change lands anywhere, and the change's own text stands for it.
            moved.Add(new(Math.Max(0, span.Start + shift), span.Length + growth));
            shift += growth;
        }

        return moved;
    }

    private (int Index, int Count) Meeting(TextSpan span)
    {
        int index = 0;
        for (int high = _spans.Count; index < high;)
        {
            int middle = (index + high) / 2;
            (index, high) = _spans[middle].End <= span.Start ? (middle + 1, high) : (index, middle);
        }

        int end = index;
        while (end < _spans.Count && _spans[end].Start < span.End)
        {
            end++;
        }

        return (index, end - index);
    }
}
