using System.Runtime.CompilerServices;

namespace Headroom.CodeFixes.Engine;

/// <summary>Asks once for the diagnostics of each version of a file or project: that is most of a fix's time.</summary>
/// <remarks>Suppressed ones are left out, which a project with an <c>ErrorLog</c> gets too.</remarks>
internal sealed class DiagnosticCache(CancellationToken cancellation)
{
    private readonly ConditionalWeakTable<Project, Task<ILookup<DocumentId?, Diagnostic>>> _projects = new();
    private readonly ConditionalWeakTable<Document, Task<List<Diagnostic>>> _files = new();
    private readonly ConditionalWeakTable<Document, Task<List<Diagnostic>>> _analyzed = new();

    public DiagnosticCache(
        IReadOnlyDictionary<Project, ImmutableArray<Diagnostic>> known, CancellationToken cancellation)
        : this(cancellation)
    {
        foreach (var project in known)
        {
            _projects.Add(project.Key, Task.FromResult(ByFile(project.Value, project.Key)));
        }
    }

    /// <summary>By file, with null for those that lie in none.</summary>
    public Task<ILookup<DocumentId?, Diagnostic>> OfCompilerAsync(Project project) =>
        _projects.GetValue(project, CompileAsync);

    public Task<List<Diagnostic>> OfCompilerAsync(Document document) =>
        _projects.TryGetValue(document.Project, out var whole)
            ? PartOfAsync(whole, document)
            : _files.GetValue(document, CompileAsync);

    public Task<List<Diagnostic>> OfAnalyzersAsync(Document document) => _analyzed.GetValue(document, AnalyzeAsync);

    private static async Task<List<Diagnostic>> PartOfAsync(
        Task<ILookup<DocumentId?, Diagnostic>> whole, Document file) =>
        [.. (await whole.ConfigureAwait(false))[file.Id]];

    private static List<Diagnostic> Reported(IEnumerable<Diagnostic> all) =>
        [.. all.Where(diagnostic => !diagnostic.IsSuppressed)
            .OrderBy(diagnostic => diagnostic.Location.SourceSpan.Start)
            .ThenBy(diagnostic => diagnostic.Id, StringComparer.Ordinal)];

    private static ILookup<DocumentId?, Diagnostic> ByFile(IEnumerable<Diagnostic> all, Project project) =>
        Reported(all).ToLookup(diagnostic =>
            project.GetDocumentId(diagnostic.Location.SourceTree) is { } id && project.ContainsDocument(id)
                ? id
                : null);

    private async Task<ILookup<DocumentId?, Diagnostic>> CompileAsync(Project project)
    {
        var compilation = await project.GetCompilationAsync(cancellation).ConfigureAwait(false);
        return ByFile(compilation!.GetDiagnostics(cancellation), project);
    }

    private async Task<List<Diagnostic>> CompileAsync(Document document)
    {
        var model = await document.GetSemanticModelAsync(cancellation).ConfigureAwait(false);
        return Reported(model!.GetDiagnostics(cancellationToken: cancellation));
    }

    private async Task<List<Diagnostic>> AnalyzeAsync(Document document)
    {
        var file = await TargetDocument.LoadAsync(document, cancellation).ConfigureAwait(false);
        return Reported(await ProjectAnalyzers.RunAsync(file).ConfigureAwait(false));
    }
}
