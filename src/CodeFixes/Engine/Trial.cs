using System.Globalization;

namespace Headroom.CodeFixes.Engine;

/// <summary>Something that got worse, and the patches of which at least one is at fault.</summary>
internal sealed record Objection(string Reason, List<Patch> Suspects);

/// <summary>
/// A solution with some patches applied. In every target, the compiler and the project's own analyzers must have
/// nothing new to say, and every name must mean what it should.
/// </summary>
/// <param name="applied">The candidates, and the patches that have passed already.</param>
internal sealed class Trial(
    Solution before,
    Solution after,
    List<Patch> applied,
    List<Patch> candidates,
    DiagnosticCache diagnostics,
    CancellationToken cancellation)
{
    private readonly Dictionary<DocumentId, TextMap> _changes = Patch.Merge(applied);
    private readonly ILookup<DocumentId, Patch> _applied = ByFile(applied);
    private readonly ILookup<DocumentId, Patch> _candidates = ByFile(candidates);
    private readonly List<Patch> _changingDeclarations = candidates.FindAll(patch => patch.ChangesDeclarations);
    private readonly List<IRewriter> _rewriters = [.. applied.Select(patch => patch.Rewriter).Distinct()];

    public async Task<List<Objection>> ObjectionsAsync()
    {
        // One compilation of a whole project serves all its files.
        var projects = await ProjectsWithChangedDeclarationsAsync().ConfigureAwait(false);
        await projects.Concat(projects.Select(project => after.GetProject(project.Id)!))
            .InParallelAsync(diagnostics.OfCompilerAsync).ConfigureAwait(false);

        var copies = _candidates.SelectMany(file => before.CopiesOf(file.Key))
            .Union(projects.SelectMany(project => project.Documents));
        var inFiles = await copies.InParallelAsync(ObjectionsAsync).ConfigureAwait(false);
        var elsewhere = await projects.InParallelAsync(ObjectionsOutsideFilesAsync).ConfigureAwait(false);
        return [.. inFiles.Concat(elsewhere).SelectMany(objections => objections)];
    }

    private static ILookup<DocumentId, Patch> ByFile(List<Patch> patches) =>
        patches.SelectMany(patch => patch.Files.Keys, (patch, file) => (Patch: patch, File: file))
            .ToLookup(pair => pair.File, pair => pair.Patch);

    private static string Adds(Diagnostic diagnostic) =>
        $"it would add {diagnostic.Id}: {diagnostic.GetMessage(CultureInfo.InvariantCulture).TrimEnd('.')}";

    /// <summary>Those projects, and the ones that may see their internals. No fix changes a public API.</summary>
    private async Task<List<Project>> ProjectsWithChangedDeclarationsAsync()
    {
        var files = _changingDeclarations.SelectMany(patch => patch.Files.Keys).Distinct();
        var projects = files.SelectMany(before.CopiesOf).Select(copy => copy.Project).Distinct().ToList();
        var friends = new List<ProjectId>();
        foreach (var project in projects)
        {
            var compilation = await project.GetCompilationAsync(cancellation).ConfigureAwait(false);
            if (Friends.Of(compilation!.Assembly).Any())
            {
                var graph = before.GetProjectDependencyGraph();
                friends.AddRange(graph.GetProjectsThatDirectlyDependOnThisProject(project.Id));
            }
        }

        var users = friends.Select(id => before.GetProject(id)!).Where(friend => friend.SupportsCompilation);
        return [.. projects.Union(users.OrderBy(friend => friend.Name, StringComparer.Ordinal))];
    }

    private async Task<List<Objection>> ObjectionsAsync(Document old)
    {
        var (file, changed) = (before.FileOf(old.Id), after.GetDocument(old.Id)!);
        var map = _changes.TryGetValue(file, out var known) ? known : new([]);
        var root = (await old.GetSyntaxRootAsync(cancellation).ConfigureAwait(false))!;
        var added = await AddedAsync(diagnostics.OfCompilerAsync).ConfigureAwait(false);
        if (added.Count > 0 || !_candidates.Contains(file))
        {
            return added.ConvertAll(ObjectionToCompilerDiagnostic);
        }

        var bindings = new BindingCheck(
            await TargetDocument.LoadAsync(old, cancellation).ConfigureAwait(false),
            await TargetDocument.LoadAsync(changed, cancellation).ConfigureAwait(false),
            map,
            [.. _applied[file].Select(patch => (patch, patch.Files[file]))]);
        var problems = bindings.Problems().ToList();
        if (problems.Count == 0)
        {
            added = await AddedAsync(diagnostics.OfAnalyzersAsync).ConfigureAwait(false);
            problems.AddRange(added.Select(diagnostic => (Adds(diagnostic), diagnostic.Location.SourceSpan)));
        }

        return problems.ConvertAll(problem => new Objection(problem.Reason, Near(file, root, map.Back(problem.Span))));

        async Task<List<Diagnostic>> AddedAsync(Func<Document, Task<List<Diagnostic>>> ask)
        {
            var now = (await ask(changed).ConfigureAwait(false)).FindAll(diagnostic => Counts(diagnostic, root));
            return now.Count == 0 ? now : now.AddedTo(await ask(old).ConfigureAwait(false), map);
        }

        // A changed declaration may break code anywhere, also beside another patch.
        Objection ObjectionToCompilerDiagnostic(Diagnostic diagnostic)
        {
            var span = diagnostic.Location.SourceSpan;
            var near = Near(file, root, map.Back(span));
            return new(Adds(diagnostic), map.IsWritten(span.Start) ? near : [.. near.Union(_changingDeclarations)]);
        }
    }

    /// <summary>In generated code, say.</summary>
    private async Task<List<Objection>> ObjectionsOutsideFilesAsync(Project old)
    {
        var earlier = await diagnostics.OfCompilerAsync(old).ConfigureAwait(false);
        var now = await diagnostics.OfCompilerAsync(after.GetProject(old.Id)!).ConfigureAwait(false);
        return now[null].Where(diagnostic => Counts(diagnostic, root: null)).ToList()
            .AddedTo([.. earlier[null]], new([]))
            .ConvertAll(diagnostic => new Objection(Adds(diagnostic), candidates));
    }

    private bool Counts(Diagnostic diagnostic, SyntaxNode? root)
    {
        if (diagnostic.Severity < DiagnosticSeverity.Warning)
        {
            return false;
        }

        bool isRemovedLater = root is not null && UnusedImports.Clears(diagnostic, root);
        return !isRemovedLater && !_rewriters.Exists(rewriter => rewriter.Tolerates(diagnostic));
    }

    /// <summary>The candidates that change a place, or else its member, or else its file, or else all.</summary>
    private List<Patch> Near(DocumentId file, SyntaxNode root, TextSpan place)
    {
        var member = root.MemberAt(place.Start);
        IEnumerable<Patch>[] circles =
        [
            _candidates[file].Where(patch => patch.Touches(file, place)),
            _candidates[file].Where(patch => !member.HoldsMembers() && patch.Touches(file, member.FullSpan)),
            _candidates[file],
            candidates,
        ];
        return [.. circles.First(circle => circle.Any())];
    }
}
