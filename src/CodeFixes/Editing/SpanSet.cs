namespace Headroom.CodeFixes.Editing;

/// <summary>Parts of one file, kept in order and apart from each other. An empty span stands for a place between two characters.</summary>
internal sealed class SpanSet
{
    private readonly List<TextSpan> _spans = [];

    public SpanSet(params IEnumerable<TextSpan> spans)
    {
        foreach (var span in spans.OrderBy(span => span.Start))
        {
            Add(span);
        }
    }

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
        var pending = new Queue<TextChange>(changes.OrderBy(change => change.Span.Start).ThenBy(change => change.Span.End));
        var (parts, shift, passed) = (new List<TextSpan>(), 0, 0);
        foreach (var span in _spans)
        {
            parts.Add(TextSpan.FromBounds(Move(span.Start), Move(span.End)));
        }

        PassChangesBefore(int.MaxValue);
        return new(parts);

        // A position inside a change goes to the end of the new text.
        int Move(int position)
        {
            PassChangesBefore(position);
            return Math.Max(position, passed) + shift;
        }

        void PassChangesBefore(int position)
        {
            while (pending.Count > 0 && pending.Peek().Span.Start < position)
            {
                var change = pending.Dequeue();
                parts.Add(new(change.Span.Start + shift, change.NewText!.Length));
                (shift, passed) = (shift + change.NewText.Length - change.Span.Length, change.Span.End);
            }
        }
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
