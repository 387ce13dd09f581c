namespace Headroom.CodeFixes.Providers;

/// <summary>A rule's code fix. A subclass turns a finding into edits, and gets a lightbulb and Fix All.</summary>
/// <remarks>Mark it with <c>[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]</c>.</remarks>
internal abstract class Rewriter<TFinding>(RuleAnalyzer analyzer, string title) : Rewriter(analyzer, title)
    where TFinding : Finding
{
    public sealed override void Rewrite(Finding finding, Edit edit) => Rewrite((TFinding)finding, edit);

    protected abstract void Rewrite(TFinding finding, Edit edit);
}

internal abstract class Rewriter(RuleAnalyzer analyzer, string title) : CodeFixProvider, IRewriter
{
    public RuleAnalyzer Analyzer => analyzer;

    public string Title => title;

    public sealed override ImmutableArray<string> FixableDiagnosticIds => ImmutableArray.Create(analyzer.Rule.Id);

    public virtual bool UncoversOtherMembers => false;

    public abstract void Rewrite(Finding finding, Edit edit);

    public virtual bool Tolerates(Diagnostic diagnostic) => false;

    public sealed override FixAllProvider GetFixAllProvider() => new FixAllById(this);

    public sealed override Task RegisterCodeFixesAsync(CodeFixContext context) => Lightbulb.OfferAsync(this, context);
}
