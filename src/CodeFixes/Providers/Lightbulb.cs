using Microsoft.CodeAnalysis.CodeActions;

namespace Headroom.CodeFixes.Providers;

/// <summary>Offers the fix of one finding, which may be one that needs review.</summary>
internal static class Lightbulb
{
    public static async Task OfferAsync(Rewriter rewriter, CodeFixContext context)
    {
        var (document, id) = (context.Document, rewriter.Analyzer.Rule.Id);
        var session = new FixSession(document.Project.Solution, [new Rule(rewriter)]);

        // dotnet format may pass a diagnostic of another rule.
        foreach (var diagnostic in context.Diagnostics.Where(diagnostic => diagnostic.Id == id))
        {
            var span = diagnostic.Location.SourceSpan;
            var place = new Worklist(document.Project.Solution, [(document.Id, span)]);
            var findings = await session.FindAsync(place, context.CancellationToken).ConfigureAwait(false);
            if (findings.FirstOrDefault(found => found.Span == span) is not { HasFix: true } finding
                || await HasErrorsAsync(document, span, context.CancellationToken).ConfigureAwait(false))
            {
                continue;
            }

            var action = CodeAction.Create(
                finding.IsProven ? rewriter.Title : $"{rewriter.Title} (needs review)",
                cancellation => FixAsync(session, finding, cancellation),
                equivalenceKey: finding.IsProven ? id : $"{id}.Review");
            context.RegisterCodeFix(action, diagnostic);
        }
    }

    /// <summary>A refused fix changes no text, and the editor's preview shows the reason.</summary>
    private static async Task<Solution> FixAsync(
        FixSession session, ReportedFinding finding, CancellationToken cancellation)
    {
        var result = await session.PreviewAsync(finding, cancellation).ConfigureAwait(false);
        if (result.Refused.FirstOrDefault() is not { } refusal)
        {
            return result.Solution;
        }

        var document = result.Solution.GetDocument(finding.Document)!;
        var root = await document.GetSyntaxRootAsync(cancellation).ConfigureAwait(false);
        var token = root!.FindToken(finding.Span.Start);
        var warned = token.WithAdditionalAnnotations(WarningAnnotation.Create($"Not fixed: {refusal.Reason}"));
        return document.WithSyntaxRoot(root.ReplaceToken(token, warned)).Project.Solution;
    }

    private static async Task<bool> HasErrorsAsync(Document document, TextSpan site, CancellationToken cancellation)
    {
        var file = await TargetDocument.LoadAsync(document, cancellation).ConfigureAwait(false);
        return file.Model.GetDiagnostics(file.Root.MemberAt(site.Start).Span, cancellation)
            .Any(diagnostic => diagnostic.IsCompileError());
    }
}
