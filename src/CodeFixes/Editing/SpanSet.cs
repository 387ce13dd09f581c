namespace Headroom.CodeFixes.Editing;

/// <summary>Parts of one file, in order and apart. An empty span stands for a place between two characters.</summary>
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

    /// <summary>Whether a part shares text with the span, or one of the two is a place strictly in the other.</summary>
    public bool Meets(TextSpan span) => Meeting(span).Count > 0;

    public void Add(TextSpan span)
    {
        var (index, count) = Meeting(span);
        if (count > 0)
        {
            span = TextSpan.FromBounds(
                Math.Min(span.Start, _spans[index].Start), Math.Max(span.End, _spans[index + count - 1].End));
        }

        _spans.RemoveRange(index, count);
        _spans.Insert(index, span);
    }

    /// <summary>Takes out each part that meets <paramref name="span"/>.</summary>
    public void Remove(TextSpan span)
    {
        var (index, count) = Meeting(span);
        _spans.RemoveRange(index, count);
    }

    private (int Index, int Count) Meeting(TextSpan span)
    {
        int first = _spans.CountWhile(part => part.End <= span.Start);
        int end = _spans.CountWhile(part => part.Start < span.End);
        return (first, Math.Max(end - first, 0));
    }
}
