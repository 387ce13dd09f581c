namespace Headroom.CodeFixes.Engine;

/// <summary>
/// Applies fixes in passes. Each pass matches afresh, takes the sites that do not touch each other, and keeps those
/// that the <see cref="Verifier"/> has no objection to.
/// </summary>
internal sealed class FixRun(
    Solution original, IReadOnlyList<Rule> rules, FixOptions options, CancellationToken cancellation)
{
    /// <summary>A nest of sites takes one pass for each level. This only stops fixes that would never end.</summary>
    private const int MostPassesWithoutProgress = 100;

    private readonly EditHistory _history = new(original);
    private readonly DiagnosticCache _diagnostics = new(options.KnownDiagnostics, cancellation);
    private readonly Outcomes _outcomes = new();
    private int _passesWithoutProgress;

    public IEnumerable<DocumentId> FilesWithRefusals => _outcomes.Refused.Select(refusal => refusal.Finding.Document);

    /// <returns>Whether it changed any file.</returns>
    public async Task<bool> FixAsync(Worklist work, ISelection selection)
    {
        bool hasChanged = false;
        int openBefore = 0;
        while (!work.IsEmpty)
        {
            var pass = new Pass(_history.Current, _diagnostics, cancellation);
            var places = await CollectAsync(pass, work, selection).ConfigureAwait(false);
            var (kept, again) = await VerifyAsync(pass).ConfigureAwait(false);

            var changes = Patch.Merge(kept);
            hasChanged |= changes.Count > 0;
            again.UnionWith(selection.FollowsUp ? changes.Keys.Where(work.Contains) : []);
            work = new(original, again.SelectMany(file => PartsToSearch(file, places[file], changes, kept)));

            int open = pass.Patches.Count + pass.Waiting.Count;
            _passesWithoutProgress += open > 0 && open >= openBefore ? 1 : 0;
            openBefore = open;
        }

        return hasChanged;
    }

    public async Task<FixResult> FinishAsync()
    {
        var solution = await UnusedImports.RemoveAsync(_history, _diagnostics, cancellation).ConfigureAwait(false);
        var edits = new List<FileEdit>();
        foreach (var file in _history.ChangedFiles.Select(file => original.GetDocument(file)!))
        {
            var before = await file.GetTextAsync(cancellation).ConfigureAwait(false);
            var after = await solution.GetDocument(file.Id)!.GetTextAsync(cancellation).ConfigureAwait(false);
            edits.Add(new(file.Id, file.Path(), before, after));
        }

        edits.Sort((first, second) => string.CompareOrdinal(first.Path, second.Path));
        return new(solution, edits, _outcomes.Applied, _outcomes.Refused);
    }

    /// <summary>The sites that a file had, where they now lie, and the text that the pass wrote.</summary>
    private static IEnumerable<(DocumentId, TextSpan)> PartsToSearch(
        DocumentId file, IEnumerable<TextSpan> sites, Dictionary<DocumentId, TextMap> changes, List<Patch> kept)
    {
        if (kept.Exists(patch => patch.Rewriter.UncoversOtherMembers && patch.Files.ContainsKey(file)))
        {
            return [(file, Worklist.WholeFile)];
        }

        var parts = changes.TryGetValue(file, out var map) ? sites.Select(map.Forward).Concat(map.Written) : sites;
        return parts.Select(part => (file, part));
    }

    /// <returns>The places of all sites, selected or not.</returns>
    private async Task<ILookup<DocumentId, TextSpan>> CollectAsync(Pass pass, Worklist work, ISelection selection)
    {
        var places = new List<(DocumentId File, TextSpan Span)>();
        var finder = new SiteFinder(rules, _history, cancellation);
        foreach (var batch in work.Batches("Fixing", options.Progress))
        {
            var found = await batch.InParallelAsync(file => finder.FindAsync(file, work[file])).ConfigureAwait(false);
            places.AddRange(found.SelectMany(sites => sites).Select(site => (site.Reported.Document, site.Span)));

            var open = batch.Zip(found, (file, sites) => Select(file, sites, selection)).SelectMany(s => s).ToList();
            var copies = open.SelectMany(pair => pair.Site.Matches).Select(match => match.Target.Document).Distinct();
            await copies.InParallelAsync(_diagnostics.OfCompilerAsync).ConfigureAwait(false);
            foreach (var (site, attempt) in open)
            {
                string? problem = _passesWithoutProgress < MostPassesWithoutProgress
                    ? await pass.AddAsync(site, attempt, _outcomes.IsPlain(attempt)).ConfigureAwait(false)
                    : $"fixes still uncovered others after {MostPassesWithoutProgress} passes";
                if (problem is not null)
                {
                    _outcomes.Refuse(attempt, problem);
                }
            }
        }

        return places.ToLookup(place => place.File, place => place.Span);
    }

    private List<(Site Site, Attempt Attempt)> Select(DocumentId file, List<Site> sites, ISelection selection)
    {
        var taken = new HashSet<ReportedFinding>();
        var selected = new List<(Site Site, Attempt Attempt)>();
        foreach (var site in sites)
        {
            if (selection.Select(site.Reported, IsTaken) is { } finding)
            {
                taken.Add(finding);
                selected.Add((site, new(finding, site.Member, site.Span.Length)));
            }
        }

        var open = _outcomes.Reopen(file, selected.Select(pair => pair.Attempt));
        return selected.FindAll(pair => open.Contains(pair.Attempt));

        bool IsTaken(ReportedFinding finding) => taken.Contains(finding) || _outcomes.IsApplied(finding);
    }

    /// <returns>The patches that stay, and the files with a site that needs another pass.</returns>
    private async Task<(List<Patch> Kept, HashSet<DocumentId> Again)> VerifyAsync(Pass pass)
    {
        options.Progress?.Report(new("Checking", 0, 1));
        var patches = pass.Patches.ConvertAll(pair => pair.Patch);
        await Restyler.RestyleAsync(_history.Current, patches, cancellation).ConfigureAwait(false);
        var verifier = new Verifier(_history.Current, _diagnostics, cancellation);
        await verifier.TryAsync(patches).ConfigureAwait(false);
        _history.Add(verifier.Result, Patch.Merge(verifier.Kept));

        var again = new HashSet<DocumentId>(pass.Waiting.Select(attempt => attempt.Finding.Document));
        foreach (var (patch, attempt) in pass.Patches)
        {
            if (!verifier.Refused.TryGetValue(patch, out string? reason))
            {
                _outcomes.Apply(attempt);
            }
            else if (patch.HasPlainerVersion)
            {
                _outcomes.RetryPlain(attempt, reason);
                again.Add(attempt.Finding.Document);
            }
            else
            {
                _outcomes.Refuse(attempt, reason);
            }
        }

        return (verifier.Kept, again);
    }
}
