namespace Headroom.CodeFixes.Engine;

/// <summary>A file to fix, and the places of its findings. Null stands for the whole file.</summary>
internal sealed record Request(DocumentId Document, List<TextSpan>? Places);

/// <summary>
/// The parts of each file that a fix looks at: the reported findings, and what earlier rounds wrote.
/// Binding all other members too would cost most of the time and memory in a large file.
/// </summary>
internal sealed class Worklist
{
    /// <summary>Longer than any file, with room to grow.</summary>
    private static readonly TextSpan Everything = new(0, int.MaxValue / 2);

    private readonly Dictionary<DocumentId, SpanSet> _parts = [];

    public Worklist(Solution solution, IEnumerable<Request> requests)
    {
        foreach (var file in requests.GroupBy(request => FileCopy.All(solution, request.Document).First().Id))
        {
            Files.Add(file.Key);
            _parts[file.Key] = new SpanSet(file.SelectMany(request => request.Places ?? [Everything]));
        }
    }

    /// <summary>In the order of the requests. A file is known by the first of its copies.</summary>
    public List<DocumentId> Files { get; } = [];

    public SpanSet this[DocumentId file] => _parts[file];

    /// <summary>Moves the parts along with a round's changes, and adds the changed text.</summary>
    public void Follow(IEnumerable<Patch> patches)
    {
        foreach (var (file, changes) in Patch.Merge(patches).Where(merged => _parts.ContainsKey(merged.File)))
        {
            _parts[file] = _parts[file].After(changes);
        }
    }
}
