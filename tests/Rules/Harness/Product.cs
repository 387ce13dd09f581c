using System.Collections.Concurrent;
using Headroom.CodeFixes.Engine;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CodeActions;
using Microsoft.CodeAnalysis.CodeFixes;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Headroom.Tests.Harness;

/// <summary>
/// Drives the analyzers and fixes through Roslyn's public API, as an editor or <c>dotnet format</c> does.
/// </summary>
public static class Product
{
    public static DiagnosticAnalyzer[] Analyzers { get; } = Instances<DiagnosticAnalyzer>(typeof(RuleAnalyzer));

    public static CodeFixProvider[] Fixers { get; } = Instances<CodeFixProvider>(typeof(Rewriter));

    public static bool NeedsReview(this Diagnostic finding) => !finding.IsProven();

    /// <summary>The findings of one rule, or of all, in every target. It fails if an analyzer throws.</summary>
    /// <param name="byDocument">
    /// Whether to analyse each file on its own, as an editor does while the user types.
    /// </param>
    public static async Task<List<Diagnostic>> AnalyzeAsync(
        Solution solution, string? id = null, bool byDocument = false)
    {
        var findings = new List<Diagnostic>();
        foreach (var project in solution.Projects)
        {
            findings.AddRange(await AnalyzeAsync(project, id, byDocument));
        }

        return findings;
    }

    /// <param name="findings">Those of a solution with one project, if they are known.</param>
    public static async Task<Solution> FixAllAsync(Solution solution, string id, List<Diagnostic>? findings = null)
    {
        if (Fixer(id) is not { } fixer)
        {
            return solution;
        }

        var file = solution.Projects.First().Documents.First();
        var source = new Source(id, findings);
        var context = new FixAllContext(file, fixer, FixAllScope.Solution, null, [id], source, default);
        return await (await fixer.GetFixAllProvider()!.GetFixAsync(context))!.ApplyAsync(solution);
    }

    /// <summary>The lightbulb's entry for a finding, or null if it has none.</summary>
    public static async Task<CodeAction?> LightbulbAsync(Solution solution, Diagnostic finding)
    {
        var actions = new List<CodeAction>();
        if (Fixer(finding.Id) is { } fixer)
        {
            var file = solution.GetDocument(finding.Location.SourceTree)!;
            await fixer.RegisterCodeFixesAsync(new(file, finding, (action, _) => actions.Add(action), default));
        }

        return actions.SingleOrDefault();
    }

    public static async Task<Solution> ApplyAsync(this CodeAction action, Solution solution) =>
        (await action.GetOperationsAsync(default)).OfType<ApplyChangesOperation>().SingleOrDefault()?.ChangedSolution
            ?? solution;

    private static CodeFixProvider? Fixer(string id) =>
        Fixers.SingleOrDefault(fixer => fixer.FixableDiagnosticIds.Contains(id));

    private static async Task<List<Diagnostic>> AnalyzeAsync(Project project, string? id, bool byDocument)
    {
        var crashes = new ConcurrentQueue<Exception>();
        var compilation = (await project.GetCompilationAsync())!;
        var options = new CompilationWithAnalyzersOptions(
            project.AnalyzerOptions,
            onAnalyzerException: (crash, _, _) => crashes.Enqueue(crash),
            concurrentAnalysis: true,
            logAnalyzerExecutionTime: false);
        var chosen = Analyzers.Where(analyzer => id is null || analyzer.SupportedDiagnostics[0].Id == id);
        var analysis = compilation.WithAnalyzers([.. chosen], options);
        var findings = new List<Diagnostic>();
        if (byDocument)
        {
            foreach (var document in project.Documents)
            {
                var model = (await document.GetSemanticModelAsync())!;
                findings.AddRange(await analysis.GetAnalyzerSemanticDiagnosticsAsync(model, null, default));
            }
        }
        else
        {
            findings.AddRange(await analysis.GetAnalyzerDiagnosticsAsync());
        }

        Assert.True(
            crashes.IsEmpty, $"An analyzer threw {crashes.FirstOrDefault()}\non\n{compilation.SyntaxTrees.First()}");
        return [.. findings.OrderBy(finding => finding.Location.SourceTree?.FilePath)
            .ThenBy(finding => finding.Location.SourceSpan.Start)];
    }

    private static T[] Instances<T>(Type neighbour) =>
        [.. neighbour.Assembly.GetTypes().Where(type => !type.IsAbstract && type.IsSubclassOf(typeof(T)))
            .Select(type => (T)Activator.CreateInstance(type)!)];

    private sealed class Source(string id, List<Diagnostic>? known) : FixAllContext.DiagnosticProvider
    {
        public override async Task<IEnumerable<Diagnostic>> GetAllDiagnosticsAsync(
            Project project, CancellationToken token) =>
            known?.FindAll(finding => finding.Id == id) ?? await AnalyzeAsync(project, id, false);

        public override Task<IEnumerable<Diagnostic>> GetDocumentDiagnosticsAsync(
            Document document, CancellationToken token) => throw new NotSupportedException();

        public override Task<IEnumerable<Diagnostic>> GetProjectDiagnosticsAsync(
            Project project, CancellationToken token) => throw new NotSupportedException();
    }
}
