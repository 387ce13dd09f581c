namespace Headroom.CodeFixes.Engine;

/// <summary>One site's finished fix, by file.</summary>
internal sealed class Patch(IRewriter rewriter, Dictionary<DocumentId, FilePatch> files)
{
    public IRewriter Rewriter => rewriter;

    public Dictionary<DocumentId, FilePatch> Files => files;

    /// <inheritdoc cref="Edit.ChangesDeclarations"/>
    public required bool ChangesDeclarations { get; init; }

    /// <inheritdoc cref="Finding.ExtensionCalls"/>
    public required string[] ExtensionCalls { get; init; }

    /// <summary>The <see cref="BindingCheck.Identity"/> of each of <see cref="PatchBuilder.IntendedCalls"/>.</summary>
    public required string[] IntendedCalls { get; init; }

    /// <summary>The same for <see cref="PatchBuilder.ChangedMethods"/>, before the change.</summary>
    public required string[] ChangedMethods { get; init; }

    /// <inheritdoc cref="PatchBuilder.Superseded"/>
    public required string[] Superseded { get; init; }

    /// <summary>Whether it is not to be restyled, and has type names in full in place of new imports.</summary>
    public required bool IsPlain { get; init; }

    public bool IsRestyled { get; private set; }

    /// <summary>Whether a plain version would differ, and so might pass where this one does not.</summary>
    public bool HasPlainerVersion => !IsPlain && (IsRestyled || files.Values.Any(file => file.Imports.Count > 0));

    /// <summary>What the patches do to each file, with each shared change once.</summary>
    public static Dictionary<DocumentId, TextMap> Merge(IEnumerable<Patch> patches) =>
        patches.SelectMany(patch => patch.Files)
            .GroupBy(file => file.Key, file => file.Value)
            .ToDictionary(file => file.Key, file => MapOf(Merge(file)));

    /// <summary>The changes of one file in the order in which they are made.</summary>
    public static List<Change> Merge(IEnumerable<FilePatch> parts)
    {
        var made = new HashSet<Change>();
        return [.. parts.SelectMany(part => part.Imports)
            .OrderBy(import => import.Text, UsingLines.Order)
            .Concat(parts.SelectMany(part => part.Changes))
            .Where(change => !change.IsShared || made.Add(change))
            .OrderBy(change => change.Span.Start)
            .ThenBy(change => change.Span.End)];
    }

    public static TextMap MapOf(List<Change> changes) =>
        new(changes.Select(change => new TextChange(change.Span, change.Text)));

    public bool HasSameChangesAs(Patch other) =>
        files.Count == other.Files.Count
        && files.All(file =>
            other.Files.TryGetValue(file.Key, out var theirs) && file.Value.Changes.SequenceEqual(theirs.Changes));

    /// <summary>Whether it changes the text in or beside a span.</summary>
    public bool Touches(DocumentId file, TextSpan span) =>
        files.TryGetValue(file, out var part) && part.Changes.Exists(change => change.Span.IntersectsWith(span));

    /// <summary>Puts other changes in the place of some of its own.</summary>
    public void Restyle(DocumentId file, Dictionary<Change, Change> restyled)
    {
        var changes = files[file].Changes;
        for (int i = 0; i < changes.Count; i++)
        {
            if (restyled.TryGetValue(changes[i], out var change))
            {
                (changes[i], IsRestyled) = (change, true);
            }
        }
    }
}
