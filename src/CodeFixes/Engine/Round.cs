namespace Headroom.CodeFixes.Engine;

/// <summary>Collects the patches of sites that do not touch each other. A site that collides waits for the next round.</summary>
internal sealed class Round(Rewriter rewriter, HashSet<DocumentId> withoutImports)
{
    private readonly Dictionary<DocumentId, Territory> _territories = [];
    private readonly Dictionary<ProjectId, NameAllocator> _names = [];

    public List<Patch> Patches { get; } = [];

    /// <summary>The files that have a site which had to wait.</summary>
    public HashSet<DocumentId> Deferred { get; } = [];

    public async Task AddFileAsync(IEnumerable<Document> documents, Func<FileCopy, Task<List<Finding>>> find, CancellationToken cancellation)
    {
        var copies = new List<(FileCopy Copy, ILookup<TextSpan, Finding> Findings)>();
        foreach (var document in documents)
        {
            var copy = await FileCopy.LoadAsync(document, cancellation).ConfigureAwait(false);
            copies.Add((copy, (await find(copy).ConfigureAwait(false)).ToLookup(finding => finding.Location.SourceSpan)));
        }

        var sites = copies.SelectMany(copy => copy.Findings.Select(site => site.Key)).Distinct();
        foreach (var site in sites.OrderBy(span => span.Start).ThenByDescending(span => span.Length))
        {
            cancellation.ThrowIfCancellationRequested();
            var active = copies.FindAll(copy => copy.Copy.IsActive(site.Start));
            if (active.All(copy => copy.Findings.Contains(site)))
            {
                AddSite([.. active.Select(copy => (copy.Copy, copy.Findings[site].First()))]);
            }
        }
    }

    private void AddSite(List<(FileCopy Copy, Finding Finding)> views)
    {
        var patches = views.Select(view => Rewrite(view.Copy, view.Finding)).ToList();

        // Where targets differ over an #if, the one that compiles none of it has allowed for whatever it may do.
        var chosen = patches.Contains(null) ? null
            : patches.TrueForAll(patch => patch!.HasSameChangesAs(patches[0]!)) ? patches[0]
            : patches.ElementAtOrDefault(views.FindIndex(view => view.Copy.HidesEveryBranchAround(view.Finding.Location.SourceSpan)));
        bool isAdded = chosen is not null && TryAdd(chosen, patches!);
        foreach (var view in views)
        {
            NamesFor(view.Copy).Settle(keep: isAdded);
        }
    }

    private bool TryAdd(Patch patch, List<Patch> views)
    {
        if (!patch.Files.All(file => TerritoryOf(file.Key).Admits(file.Value)))
        {
            Deferred.Add(patch.Origin);
            return false;
        }

        foreach (var file in patch.Files)
        {
            TerritoryOf(file.Key).Add(file.Value);

            // One target may have a global using that another lacks.
            var missing = views.Where(patch.HasSameChangesAs).SelectMany(view => view.Files[file.Key].Imports).Where(import => !file.Value.Imports.Any(known => known.Text == import.Text));
            file.Value.Imports.AddRange(missing.ToList());
        }

        Patches.Add(patch);
        return true;
    }

    private Patch? Rewrite(FileCopy copy, Finding finding)
    {
        try
        {
            var draft = new Draft(copy, NamesFor(copy), withoutImports);
            var edit = draft.For(copy.Model.SyntaxTree);
            edit.Claim(finding.Location.SourceSpan);
            rewriter.Rewrite(finding, edit);
            return draft.Finish();
        }
        catch (InsufficientExecutionStackException)
        {
            return null;
        }
    }

    private NameAllocator NamesFor(FileCopy copy) =>
        _names.TryGetValue(copy.Document.Project.Id, out var names) ? names : _names[copy.Document.Project.Id] = new NameAllocator();

    private Territory TerritoryOf(DocumentId file) => _territories.TryGetValue(file, out var territory) ? territory : _territories[file] = new Territory();
}
