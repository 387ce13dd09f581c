namespace Headroom.CodeFixes.Engine;

/// <summary>The parts of each file that a pass searches. Only the members that meet them are bound.</summary>
internal sealed class Worklist
{
    /// <summary>Longer than any file, with room to grow.</summary>
    public static readonly TextSpan WholeFile = new(0, int.MaxValue / 2);

    private readonly Dictionary<DocumentId, SpanSet> _parts = [];
    private readonly List<DocumentId> _files;

    public Worklist(Solution solution, IEnumerable<(DocumentId Document, TextSpan Span)> places)
    {
        var byDocument = places.GroupBy(place => place.Document, place => place.Span);
        foreach (var file in byDocument.GroupBy(document => solution.FileOf(document.Key)))
        {
            _parts[file.Key] = new SpanSet(file.SelectMany(spans => spans));
        }

        _files = [.. _parts.Keys.OrderBy(file => solution.GetDocument(file)!.Path(), StringComparer.Ordinal)];
    }

    public bool IsEmpty => _files.Count == 0;

    public SpanSet this[DocumentId file] => _parts[file];

    public bool Contains(DocumentId file) => _parts.ContainsKey(file);

    /// <summary>The files by path, a few at a time, so that only their bound code is held in memory.</summary>
    public IEnumerable<List<DocumentId>> Batches(string step, IProgress<FixProgress>? progress)
    {
#pragma warning disable RS1035 // The ban is on settings. The number of processors changes no result.
        int size = 4 * Environment.ProcessorCount;
#pragma warning restore RS1035
        for (int done = 0; done < _files.Count; done += size)
        {
            progress?.Report(new(step, done, _files.Count));
            yield return _files.GetRange(done, Math.Min(size, _files.Count - done));
        }

        progress?.Report(new(step, _files.Count, _files.Count));
    }
}
