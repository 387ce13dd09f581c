namespace Headroom.CodeFixes.Engine;

/// <summary>A solution as it is being fixed, and the changes that lead back to the original.</summary>
internal sealed class EditHistory(Solution original)
{
    private readonly Dictionary<DocumentId, Stack<TextMap>> _changes = [];

    public Solution Original { get; } = original;

    public Solution Current { get; private set; } = original;

    public IEnumerable<DocumentId> ChangedFiles => _changes.Keys;

    public void Add(Solution changed, Dictionary<DocumentId, TextMap> changes)
    {
        Current = changed;
        foreach (var file in changes)
        {
            _changes.GetOrAdd(file.Key, () => []).Push(file.Value);
        }
    }

    /// <summary>Where a span lay in the original file, and whether a fix has written its start or its end.</summary>
    public (TextSpan Span, bool IsRewritten) Trace(DocumentId file, TextSpan span)
    {
        bool isRewritten = false;
        foreach (var map in _changes.TryGetValue(file, out var maps) ? maps : [])
        {
            isRewritten |= map.IsWritten(span.Start) || map.IsWritten(span.End - 1);
            span = map.Back(span);
        }

        return (span, isRewritten);
    }
}
