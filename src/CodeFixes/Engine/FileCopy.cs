using Microsoft.CodeAnalysis.Diagnostics;

namespace Headroom.CodeFixes.Engine;

/// <summary>A source file as one project sees it. A multi-targeted project has one copy of each file for each target.</summary>
internal sealed class FileCopy(Document document, SemanticModel model, CancellationToken cancellation)
{
    private readonly RuleContext _context = new(ProjectContext.For(model.Compilation, document.Project.AnalyzerOptions), cancellation, new() { [model.SyntaxTree] = model });

    public Document Document => document;

    public SemanticModel Model => model;

    public static async Task<FileCopy> LoadAsync(Document document, CancellationToken cancellation) =>
        new(document, (await document.GetSemanticModelAsync(cancellation).ConfigureAwait(false))!, cancellation);

    /// <summary>The documents that are the same file as <paramref name="id"/>, itself included, in an order that does not depend on which it is.</summary>
    public static IEnumerable<Document> All(Solution solution, DocumentId id)
    {
        var document = solution.GetDocument(id)!;
        return solution.GetDocumentIdsWithFilePath(document.FilePath)
            .Select(solution.GetDocument)
            .OfType<Document>()
            .DefaultIfEmpty(document)
            .OrderBy(copy => copy.Project.Name, StringComparer.Ordinal)
            .ThenBy(copy => copy.Id.Id);
    }

    /// <summary>The finding at exactly this place, unless the member around it has an error.</summary>
    public Finding? FindAt(RuleAnalyzer analyzer, TextSpan span) =>
        span.End <= model.SyntaxTree.Length
        && analyzer.FindAll(model, span.OverlapsWith, _context).FirstOrDefault(finding => finding.Location.SourceSpan == span) is { } found
        && !model.GetDiagnostics(MemberAround(span), cancellation).Any(IsError)
            ? found
            : null;

    /// <summary>The proven findings that the user has not suppressed, in the members that meet <paramref name="parts"/> and have no error.</summary>
    public async Task<List<Finding>> FindProvenAsync(RuleAnalyzer analyzer, SpanSet parts, Verifier verifier)
    {
        var findings = analyzer.FindAll(model, parts.Meets, _context).Where(finding => finding.IsProven).ToList();
        if (findings.Count == 0)
        {
            return findings;
        }

        var reported = new HashSet<TextSpan>(
            CompilationWithAnalyzers.GetEffectiveDiagnostics(findings.Select(finding => analyzer.ToDiagnostic(finding, _context.Settings)), model.Compilation)
                .Where(diagnostic => !diagnostic.IsSuppressed)
                .Select(diagnostic => diagnostic.Location.SourceSpan));
        var errors = (await verifier.DiagnosticsAsync(document).ConfigureAwait(false)).Where(IsError).Select(error => error.Location.SourceSpan).ToList();
        return findings.FindAll(finding => finding.Location.SourceSpan is var span && reported.Contains(span)
            && (errors.Count == 0 || !errors.Any(MemberAround(span).IntersectsWith)));
    }

    /// <summary>Whether this copy compiles the code at <paramref name="position"/>, which an <c>#if</c> may leave out.</summary>
    public bool IsActive(int position) => !model.SyntaxTree.GetRoot(cancellation).IsDisabledAt(position);

    /// <summary>Whether the member around a site has <c>#if</c> branches, and this copy compiles none of them.</summary>
    public bool HidesEveryBranchAround(TextSpan site) =>
        model.SyntaxTree.GetRoot(cancellation).TriviaIn(MemberAround(site)).Select(trivia => trivia.GetStructure()).OfType<BranchingDirectiveTriviaSyntax>().ToList() is { Count: > 0 } branches
        && !branches.Exists(branch => branch.BranchTaken);

    private static bool IsError(Diagnostic diagnostic) => diagnostic.DefaultSeverity == DiagnosticSeverity.Error;

    private TextSpan MemberAround(TextSpan span) =>
        model.SyntaxTree.GetRoot(cancellation).FindToken(span.Start).Parent?.FirstAncestorOrSelf<MemberDeclarationSyntax>()?.Span ?? span;
}
