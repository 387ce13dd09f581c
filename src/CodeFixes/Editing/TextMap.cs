namespace Headroom.CodeFixes.Editing;

/// <summary>Some changes of one file, which tell where a span lies before and after them.</summary>
/// <remarks>A span that starts or ends within a change grows to cover all of it.</remarks>
internal sealed class TextMap
{
    private readonly List<TextSpan> _before = [];
    private readonly List<TextSpan> _after = [];

    /// <param name="changes">Insertions at one place keep this order.</param>
    public TextMap(IEnumerable<TextChange> changes)
    {
        Changes = [.. changes.OrderBy(change => change.Span.Start).ThenBy(change => change.Span.End)];
        int shift = 0;
        foreach (var change in Changes)
        {
            _before.Add(change.Span);
            _after.Add(new(change.Span.Start + shift, change.NewText!.Length));
            shift += change.NewText.Length - change.Span.Length;
        }
    }

    public List<TextChange> Changes { get; }

    /// <summary>Where the new text lies. A deletion leaves an empty span.</summary>
    public IReadOnlyList<TextSpan> Written => _after;

    public TextSpan Forward(TextSpan span) => Map(span, _before, _after);

    public TextSpan Back(TextSpan span) => Map(span, _after, _before);

    /// <summary>The text with the changes made.</summary>
    /// <remarks>It is a fresh one, since parsing a text that remembers thousands of changes costs far more.</remarks>
    public SourceText Apply(SourceText text) =>
        SourceText.From(text.WithChanges(Changes).ToString(), text.Encoding, text.ChecksumAlgorithm);

    /// <summary>Which change's new text holds a span, its edges included, or -1.</summary>
    public int IndexOfWritten(TextSpan span)
    {
        int index = LastStartingBy(span.Start, _after);
        return index >= 0 && span.End <= _after[index].End ? index : -1;
    }

    /// <summary>Whether the character at a position of the changed file is new.</summary>
    public bool IsWritten(int position)
    {
        int index = LastStartingBy(position, _after);
        return index >= 0 && position < _after[index].End;
    }

    private static TextSpan Map(TextSpan span, List<TextSpan> from, List<TextSpan> to)
    {
        int start = span.Start, end = span.End;
        int first = LastStartingBy(start, from), last = LastStartingBy(end - 1, from);
        if (first >= 0)
        {
            start = start < from[first].End ? to[first].Start : start - from[first].End + to[first].End;
        }

        if (last >= 0)
        {
            end = Math.Max(end - from[last].End, 0) + to[last].End;
        }

        return TextSpan.FromBounds(start, Math.Max(start, end));
    }

    private static int LastStartingBy(int position, List<TextSpan> spans) =>
        spans.CountWhile(span => span.Start <= position) - 1;
}
