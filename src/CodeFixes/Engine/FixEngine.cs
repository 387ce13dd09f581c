namespace Headroom.CodeFixes.Engine;

/// <summary>
/// Applies one rule's fixes in rounds. Each round matches afresh, takes the sites that do not touch each other, and keeps
/// those that the compiler has nothing new to say about. Every copy of a file gets the same text.
/// </summary>
internal sealed class FixEngine(Rewriter rewriter, CancellationToken cancellation)
{
    /// <summary>A nest of sites takes one round for each level. The limit only stops a rewrite that would never settle.</summary>
    private const int MostRounds = 100;

    private readonly Verifier _verifier = new(rewriter, cancellation);

    /// <summary>Files in which a new <c>using</c> did not compile, so that type names are written in full.</summary>
    private readonly HashSet<DocumentId> _withoutImports = [];

    public Task<Solution> FixAllAsync(Solution solution, IEnumerable<Request> requests) =>
        RunAsync(solution, requests, repeat: true, (copy, parts) => copy.FindProvenAsync(rewriter.Analyzer, parts, _verifier));

    /// <summary>The lightbulb: one site, which may be unproven.</summary>
    public Task<Solution> FixOneAsync(Document document, TextSpan span) =>
        RunAsync(document.Project.Solution, [new(document.Id, [span])], repeat: false, (copy, _) =>
            Task.FromResult<List<Finding>>(copy.FindAt(rewriter.Analyzer, span) is { HasRewrite: true } finding ? [finding] : []));

    private async Task<Solution> RunAsync(Solution original, IEnumerable<Request> requests, bool repeat, Func<FileCopy, SpanSet, Task<List<Finding>>> find)
    {
        var (solution, work) = (original, new Worklist(original, requests));
        var changed = new HashSet<DocumentId>();
        var pending = work.Files;
        await _verifier.PrepareAsync(solution, pending).ConfigureAwait(false);
        for (int number = 0; number < MostRounds && pending.Count > 0; number++)
        {
            var round = new Round(rewriter, _withoutImports);
            foreach (var file in pending)
            {
                await round.AddFileAsync(FileCopy.All(solution, file), copy => find(copy, work[file]), cancellation).ConfigureAwait(false);
            }

            (solution, var kept) = await _verifier.ApplyAsync(solution, round.Patches).ConfigureAwait(false);
            var touched = kept.SelectMany(patch => patch.Files.Keys).ToList();
            changed.UnionWith(touched);
            work.Follow(kept);

            var again = new HashSet<DocumentId>(repeat && kept.Count > 0 ? touched.Concat(round.Deferred) : []);
            foreach (var dropped in round.Patches.Except(kept))
            {
                if (dropped.Files.Count(file => file.Value.Imports.Count > 0 && _withoutImports.Add(file.Key)) > 0)
                {
                    again.Add(dropped.Origin);
                }
            }

            pending = work.Files.FindAll(again.Contains);
        }

        return await UnusedImports.RemoveAsync(original, solution, changed, _verifier, cancellation).ConfigureAwait(false);
    }
}
