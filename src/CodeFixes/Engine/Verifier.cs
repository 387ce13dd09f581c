using System.Runtime.CompilerServices;

namespace Headroom.CodeFixes.Engine;

/// <summary>Asks the compiler about a round's patches, and drops those that add an error or a warning in any target.</summary>
internal sealed class Verifier(Rewriter rewriter, CancellationToken cancellation)
{
    /// <summary>Finding the patches at fault takes a compilation for each guess. Past this many in a round, the rest are dropped.</summary>
    private const int MostGuesses = 200;

    private readonly ConditionalWeakTable<object, List<Diagnostic>> _known = new();
    private int _guesses;

    public async Task<(Solution Solution, List<Patch> Kept)> ApplyAsync(Solution solution, List<Patch> patches)
    {
        var changed = await Patch.ApplyAsync(solution, patches, cancellation).ConfigureAwait(false);
        var suspects = await SuspectsAsync(solution, changed, patches).ConfigureAwait(false);
        if (suspects.Count == 0)
        {
            return (changed, patches);
        }

        var kept = new HashSet<Patch>(patches.Except(suspects));
        _guesses = 0;
        await SiftAsync(solution, patches, kept, suspects).ConfigureAwait(false);
        var good = patches.FindAll(kept.Contains);
        return (await Patch.ApplyAsync(solution, good, cancellation).ConfigureAwait(false), good);
    }

    /// <summary>
    /// Gets the diagnostics of files that are about to be asked for, on all cores. The compiler passes over all of a project's
    /// namespaces and types for each file, so in a large project this is much of a Fix All.
    /// </summary>
    public Task PrepareAsync(Solution solution, IEnumerable<DocumentId> files) =>
        Task.WhenAll(files.SelectMany(file => FileCopy.All(solution, file)).Distinct().Select(copy => Task.Run(() => DiagnosticsAsync(copy), cancellation)));

    public async Task<List<Diagnostic>> DiagnosticsAsync(Document document)
    {
        if (!_known.TryGetValue(document, out var diagnostics))
        {
            var model = await document.GetSemanticModelAsync(cancellation).ConfigureAwait(false);
            _known.Add(document, diagnostics = [.. model!.GetDiagnostics(cancellationToken: cancellation)]);
        }

        return diagnostics;
    }

    private async Task<List<Diagnostic>> DiagnosticsAsync(Project project)
    {
        if (!_known.TryGetValue(project, out var diagnostics))
        {
            var compilation = await project.GetCompilationAsync(cancellation).ConfigureAwait(false);
            _known.Add(project, diagnostics = [.. compilation?.GetDiagnostics(cancellation) ?? ImmutableArray<Diagnostic>.Empty]);
        }

        return diagnostics;
    }

    /// <summary>Halves a set of patches that is known to fail, until the ones at fault stand alone.</summary>
    private async Task SiftAsync(Solution solution, List<Patch> all, HashSet<Patch> kept, List<Patch> failing)
    {
        if (failing.Count == 1)
        {
            return;
        }

        foreach (var half in new[] { failing.Take(failing.Count / 2).ToList(), [.. failing.Skip(failing.Count / 2)] })
        {
            if (++_guesses > MostGuesses)
            {
                return;
            }

            var changed = await Patch.ApplyAsync(solution, all.Intersect(kept.Concat(half)), cancellation).ConfigureAwait(false);
            var suspects = await SuspectsAsync(solution, changed, half).ConfigureAwait(false);
            kept.UnionWith(half.Except(suspects));
            if (suspects.Count > 0)
            {
                await SiftAsync(solution, all, kept, suspects).ConfigureAwait(false);
            }
        }
    }

    /// <summary>The patches that touch a file or a project that got worse.</summary>
    private async Task<List<Patch>> SuspectsAsync(Solution before, Solution after, List<Patch> patches)
    {
        var suspects = new HashSet<Patch>();
        var files = ByFile(patches.Where(patch => !patch.ChangesDeclarations)).ToList();
        await PrepareAsync(after, files.Select(file => file.Key)).ConfigureAwait(false);
        foreach (var file in files)
        {
            foreach (var copy in FileCopy.All(before, file.Key))
            {
                if (IsWorse(await DiagnosticsAsync(copy).ConfigureAwait(false), await DiagnosticsAsync(after.GetDocument(copy.Id)!).ConfigureAwait(false)))
                {
                    suspects.UnionWith(file);
                }
            }
        }

        var byProject = ByFile(patches.Where(patch => patch.ChangesDeclarations))
            .SelectMany(file => FileCopy.All(before, file.Key).SelectMany(copy => file.Select(patch => (copy.Project, Patch: patch))))
            .GroupBy(pair => pair.Project, pair => pair.Patch);
        foreach (var group in byProject)
        {
            foreach (var project in await WithFriendsAsync(group.Key).ConfigureAwait(false))
            {
                if (IsWorse(await DiagnosticsAsync(project).ConfigureAwait(false), await DiagnosticsAsync(after.GetProject(project.Id)!).ConfigureAwait(false)))
                {
                    suspects.UnionWith(group);
                }
            }
        }

        return patches.FindAll(suspects.Contains);
    }

    /// <summary>The project, and those that may see its internals. No fix changes what other projects see.</summary>
    private async Task<IEnumerable<Project>> WithFriendsAsync(Project project)
    {
        var compilation = await project.GetCompilationAsync(cancellation).ConfigureAwait(false);
        var users = Friends.Of(compilation!.Assembly).Any()
            ? project.Solution.GetProjectDependencyGraph().GetProjectsThatDirectlyDependOnThisProject(project.Id).Select(id => project.Solution.GetProject(id)!)
            : [];
        return users.Prepend(project);
    }

    private static IEnumerable<IGrouping<DocumentId, Patch>> ByFile(IEnumerable<Patch> patches) =>
        patches.SelectMany(patch => patch.Files.Keys.Select(file => (file, patch))).GroupBy(pair => pair.file, pair => pair.patch);

    private bool IsWorse(List<Diagnostic> before, List<Diagnostic> after)
    {
        var known = before.ToLookup(diagnostic => diagnostic.Id);
        return after.Where(diagnostic => diagnostic.Severity >= DiagnosticSeverity.Warning && !rewriter.Tolerates(diagnostic))
            .GroupBy(diagnostic => diagnostic.Id)
            .Any(same => same.Count() > known[same.Key].Count());
    }
}
