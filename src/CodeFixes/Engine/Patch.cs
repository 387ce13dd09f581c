namespace Headroom.CodeFixes.Engine;

/// <summary>One text change. Several sites may ask for the same shared change, and it is made once.</summary>
internal readonly record struct Change(TextSpan Span, string Text, bool IsShared);

/// <summary>Text that no other site may change in the same round, or claim, unless both claims are shared.</summary>
internal readonly record struct Claim(TextSpan Span, bool IsShared);

/// <summary>What one site's fix does to one file.</summary>
/// <param name="Imports">The <c>using</c> lines to add, which never conflict with anything.</param>
internal sealed record FilePatch(List<Change> Changes, List<Claim> Claims, List<Change> Imports);

/// <summary>One site's finished fix, by file. A file is known by the first of its copies.</summary>
internal sealed class Patch(DocumentId origin, Dictionary<DocumentId, FilePatch> files, bool changesDeclarations)
{
    public DocumentId Origin => origin;

    public Dictionary<DocumentId, FilePatch> Files => files;

    public bool ChangesDeclarations => changesDeclarations;

    public bool HasSameChangesAs(Patch other) =>
        files.Count == other.Files.Count
        && files.All(file => other.Files.TryGetValue(file.Key, out var theirs) && file.Value.Changes.SequenceEqual(theirs.Changes));

    /// <summary>What the patches do to each file, with each shared change once.</summary>
    public static IEnumerable<(DocumentId File, List<TextChange> Changes)> Merge(IEnumerable<Patch> patches)
    {
        foreach (var file in patches.SelectMany(patch => patch.Files).GroupBy(file => file.Key, file => file.Value))
        {
            var made = new HashSet<Change>();
            var changes = file.SelectMany(part => part.Imports).OrderBy(import => import.Text, Imports.Order)
                .Concat(file.SelectMany(part => part.Changes))
                .Where(change => !change.IsShared || made.Add(change));
            yield return (file.Key, [.. changes.Select(change => new TextChange(change.Span, change.Text))]);
        }
    }

    public static async Task<Solution> ApplyAsync(Solution solution, IEnumerable<Patch> patches, CancellationToken cancellation)
    {
        foreach (var (file, changes) in Merge(patches))
        {
            solution = await ChangeAsync(solution, file, changes, cancellation).ConfigureAwait(false);
        }

        return solution;
    }

    /// <summary>Changes every copy of a file alike, so that the host has nothing to merge.</summary>
    public static async Task<Solution> ChangeAsync(Solution solution, DocumentId file, IEnumerable<TextChange> changes, CancellationToken cancellation)
    {
        var text = await solution.GetDocument(file)!.GetTextAsync(cancellation).ConfigureAwait(false);
        text = text.WithChanges(changes.OrderBy(change => change.Span.Start).ThenBy(change => change.Span.End));

        // Parsing a text that remembers thousands of changes costs far more than parsing it afresh.
        text = SourceText.From(text.ToString(), text.Encoding, text.ChecksumAlgorithm);
        return solution.WithDocumentText(FileCopy.All(solution, file).Select(copy => copy.Id).ToList(), text);
    }
}
