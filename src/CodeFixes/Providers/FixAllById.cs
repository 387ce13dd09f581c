using Microsoft.CodeAnalysis.CodeActions;

namespace Headroom.CodeFixes.Providers;

/// <summary>
/// Fixes a rule's proven findings. It ignores the equivalence key, because <c>dotnet format</c> takes that from
/// whichever diagnostic comes first, fixable or not.
/// </summary>
internal sealed class FixAllById(Rewriter rewriter) : FixAllProvider
{
    public override async Task<CodeAction?> GetFixAsync(FixAllContext context)
    {
        var reported = await ReportedAsync(context).ConfigureAwait(false);
        var places = reported.ConvertAll(pair => (pair.File.Id, PlaceOf(pair.Diagnostic, pair.File)));

        // A host that asks for warnings must not get the suggestions beside them fixed too.
        var least = reported.Select(pair => pair.Diagnostic.Severity).Append(DiagnosticSeverity.Warning).Min();
        return CodeAction.Create($"{rewriter.Title} wherever that is proven safe", FixAsync, rewriter.Analyzer.Rule.Id);

        async Task<Solution> FixAsync(CancellationToken cancellation)
        {
            var session = new FixSession(context.Solution, [new Rule(rewriter)]);
            var work = new Worklist(context.Solution, places);
            var result = await session.ApplyAllAsync(work, finding => finding.Severity >= least, cancellation)
                .ConfigureAwait(false);
            return result.Solution;
        }
    }

    private async Task<List<(Document File, Diagnostic Diagnostic)>> ReportedAsync(FixAllContext context)
    {
        if (context is { Scope: FixAllScope.Document, Document: { } document })
        {
            var diagnostics = await context.GetDocumentDiagnosticsAsync(document).ConfigureAwait(false);
            return [.. diagnostics.Where(IsOfThisRule).Select(diagnostic => (document, diagnostic))];
        }

        var reported = new List<(Document, Diagnostic)>();
        var projects = context.Scope == FixAllScope.Solution ? context.Solution.Projects : [context.Project];
        foreach (var project in projects.Where(project => project.Language == LanguageNames.CSharp))
        {
            var diagnostics = await context.GetAllDiagnosticsAsync(project).ConfigureAwait(false);
            var byPath = diagnostics.Where(IsOfThisRule).ToLookup(found => found.Location.SourceTree?.FilePath);
            reported.AddRange(from file in project.Documents from found in byPath[file.Path()] select (file, found));
        }

        return reported;
    }

    private bool IsOfThisRule(Diagnostic diagnostic) => diagnostic.Id == rewriter.Analyzer.Rule.Id;

    /// <summary>A host may hand over findings from an earlier text of the file, whose places mean nothing.</summary>
    private static TextSpan PlaceOf(Diagnostic diagnostic, Document file) =>
        file.TryGetSyntaxTree(out var tree) && diagnostic.Location.SourceTree == tree
            ? diagnostic.Location.SourceSpan
            : Worklist.WholeFile;
}
