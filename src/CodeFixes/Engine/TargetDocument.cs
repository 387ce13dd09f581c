using Microsoft.CodeAnalysis.Diagnostics;

namespace Headroom.CodeFixes.Engine;

/// <summary>A finding in one copy of a file, and the diagnostic that the build would give for it.</summary>
internal sealed record Match(TargetDocument Target, Rule Rule, Finding Finding, Diagnostic Diagnostic)
{
    public TextSpan Span => Finding.Location.SourceSpan;
}

/// <summary>A source file as one project or target sees it.</summary>
internal sealed class TargetDocument
{
    private TargetDocument(Document document, SemanticModel model, CancellationToken cancellation)
    {
        Document = document;
        Model = model;
        Root = model.SyntaxTree.GetRoot(cancellation);
        var project = ProjectContext.For(model.Compilation, document.Project.AnalyzerOptions);
        Context = new(project, cancellation, new() { [model.SyntaxTree] = model });
    }

    public Document Document { get; }

    public SemanticModel Model { get; }

    public SyntaxNode Root { get; }

    public RuleContext Context { get; }

    public AnalyzerConfigOptions Config => Context.Settings.Of(Model.SyntaxTree);

    public static async Task<TargetDocument> LoadAsync(Document document, CancellationToken cancellation) =>
        new(document, (await document.GetSemanticModelAsync(cancellation).ConfigureAwait(false))!, cancellation);

    /// <summary>What the rules find in the members that meet some parts, unless it is suppressed.</summary>
    public List<Match> Find(IEnumerable<Rule> rules, SpanSet parts)
    {
        if (Context.Settings.Mode == Mode.Off || GeneratedCode.Fills(Model.SyntaxTree, Context))
        {
            return [];
        }

        var code = new Declarations(Model, parts.Meets, Context.Cancellation);
        var matches = (
            from rule in rules
            from finding in rule.Analyzer.FindAll(code, Context)
            select new Match(this, rule, finding, rule.Analyzer.ToDiagnostic(finding, Context))).ToList();
        var reported = CompilationWithAnalyzers
            .GetEffectiveDiagnostics(matches.Select(match => match.Diagnostic), Model.Compilation)
            .Where(diagnostic => !diagnostic.IsSuppressed)
            .ToLookup(diagnostic => (diagnostic.Id, diagnostic.Location.SourceSpan));
        return [.. from match in matches
                   from diagnostic in reported[(match.Rule.Id, match.Span)].Take(1)
                   select match with { Diagnostic = diagnostic }];
    }

    /// <summary>Whether this copy compiles the code at a position, which an <c>#if</c> may leave out.</summary>
    public bool IsActive(int position) => !Root.IsDisabledAt(position);

    /// <summary>Whether the member around a site has <c>#if</c> branches, and this copy compiles none.</summary>
    public bool HidesEveryBranchAround(TextSpan site)
    {
        var branches = Root.TriviaIn(Root.MemberAt(site.Start).Span)
            .Select(trivia => trivia.GetStructure())
            .OfType<BranchingDirectiveTriviaSyntax>()
            .ToList();
        return branches.Count > 0 && !branches.Exists(branch => branch.BranchTaken);
    }
}
