using Microsoft.CodeAnalysis.CodeActions;

namespace Headroom.CodeFixes.Engine;

/// <summary>A rule's code fix. A subclass turns a finding into edits and decides nothing: the matcher has done that.</summary>
/// <remarks>Mark a subclass with <c>[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]</c>.</remarks>
internal abstract class Rewriter<TFinding>(RuleAnalyzer analyzer, string title) : Rewriter(analyzer, title)
    where TFinding : Finding
{
    public sealed override void Rewrite(Finding finding, Edit edit) => Rewrite((TFinding)finding, edit);

    protected abstract void Rewrite(TFinding finding, Edit edit);
}

internal abstract class Rewriter(RuleAnalyzer analyzer, string title) : CodeFixProvider
{
    public RuleAnalyzer Analyzer => analyzer;

    public string Title => title;

    public sealed override ImmutableArray<string> FixableDiagnosticIds { get; } = ImmutableArray.Create(analyzer.Rule.Id);

    /// <summary>Whether a fix may give a finding to a member that had none and that it leaves as it is, so that Fix All has to search whole files.</summary>
    public virtual bool UncoversOtherMembers => false;

    public abstract void Rewrite(Finding finding, Edit edit);

    /// <summary>Whether a new compiler diagnostic is expected for now, such as one that a source generator will clear.</summary>
    public virtual bool Tolerates(Diagnostic diagnostic) => false;

    public sealed override FixAllProvider GetFixAllProvider() => new FixAllById(this);

    public sealed override async Task RegisterCodeFixesAsync(CodeFixContext context)
    {
        // dotnet format may pass a diagnostic of another rule.
        foreach (var diagnostic in context.Diagnostics.Where(diagnostic => diagnostic.Id == analyzer.Rule.Id))
        {
            var span = diagnostic.Location.SourceSpan;
            var copy = await FileCopy.LoadAsync(context.Document, context.CancellationToken).ConfigureAwait(false);
            if (copy.FindAt(analyzer, span) is { HasRewrite: true } finding)
            {
                context.RegisterCodeFix(
                    CodeAction.Create(
                        finding.IsProven ? title : $"{title} (needs review)",
                        cancellation => new FixEngine(this, cancellation).FixOneAsync(context.Document, span),
                        finding.IsProven ? diagnostic.Id : $"{diagnostic.Id}.Review"),
                    diagnostic);
            }
        }
    }
}
