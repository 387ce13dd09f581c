using Microsoft.CodeAnalysis.CodeActions;

namespace Headroom.CodeFixes.Engine;

/// <summary>
/// Hands the places of the findings to the engine. It ignores the equivalence key, because <c>dotnet format</c> takes
/// that from whichever diagnostic comes first, fixable or not.
/// </summary>
internal sealed class FixAllById(Rewriter rewriter) : FixAllProvider
{
    public override async Task<CodeAction?> GetFixAsync(FixAllContext context)
    {
        var reported = await ReportedAsync(context).ConfigureAwait(false);
        return CodeAction.Create(
            $"{rewriter.Title} wherever that is proven safe",
            cancellation => new FixEngine(rewriter, cancellation).FixAllAsync(context.Solution, reported),
            rewriter.Analyzer.Rule.Id);
    }

    private async Task<List<Request>> ReportedAsync(FixAllContext context)
    {
        if (context is { Scope: FixAllScope.Document, Document: { } document })
        {
            return [new(document.Id, null)];
        }

        var requests = new List<Request>();
        foreach (var project in context.Scope == FixAllScope.Solution ? context.Solution.Projects : [context.Project])
        {
            if (project.Language == LanguageNames.CSharp)
            {
                var diagnostics = await context.GetAllDiagnosticsAsync(project).ConfigureAwait(false);
                var byPath = diagnostics.Where(d => d.Id == rewriter.Analyzer.Rule.Id).ToLookup(d => d.Location.SourceTree?.FilePath, d => d.Location);
                requests.AddRange(
                    from file in project.Documents
                    let places = byPath[file.FilePath ?? file.Name]
                    where places.Any()
                    select new Request(file.Id, rewriter.UncoversOtherMembers || !AreCurrent(places, file) ? null : [.. places.Select(place => place.SourceSpan)]));
            }
        }

        return requests;
    }

    /// <summary>A host may hand over findings from an earlier text of the file.</summary>
    private static bool AreCurrent(IEnumerable<Location> places, Document file) => file.TryGetSyntaxTree(out var tree) && places.All(place => place.SourceTree == tree);
}
