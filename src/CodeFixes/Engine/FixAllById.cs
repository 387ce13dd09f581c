using Microsoft.CodeAnalysis.CodeActions;

namespace Headroom.CodeFixes.Engine;

/// <summary>
/// Hands the files that have findings to the engine. It ignores the equivalence key, because <c>dotnet format</c> takes
/// that from whichever diagnostic comes first, fixable or not.
/// </summary>
internal sealed class FixAllById(Rewriter rewriter) : FixAllProvider
{
    public override async Task<CodeAction?> GetFixAsync(FixAllContext context)
    {
        var documents = await DocumentsAsync(context).ConfigureAwait(false);
        return CodeAction.Create(
            $"{rewriter.Title} wherever that is proven safe",
            cancellation => new FixEngine(rewriter, cancellation).FixAllAsync(context.Solution, documents),
            rewriter.Analyzer.Rule.Id);
    }

    private async Task<List<DocumentId>> DocumentsAsync(FixAllContext context)
    {
        if (context is { Scope: FixAllScope.Document, Document: { } document })
        {
            return [document.Id];
        }

        var documents = new List<DocumentId>();
        foreach (var project in context.Scope == FixAllScope.Solution ? context.Solution.Projects : [context.Project])
        {
            if (project.Language == LanguageNames.CSharp)
            {
                var diagnostics = await context.GetAllDiagnosticsAsync(project).ConfigureAwait(false);
                var paths = new HashSet<string?>(diagnostics.Where(d => d.Id == rewriter.Analyzer.Rule.Id).Select(d => d.Location.SourceTree?.FilePath));
                documents.AddRange(project.Documents.Where(file => paths.Contains(file.FilePath ?? file.Name)).Select(file => file.Id));
            }
        }

        return documents;
    }
}
