using Headroom.Analyzers.Rules;

namespace Headroom.Analyzers.Hosting;

/// <summary>Runs one rule's matcher, for the compiler and again for the fix engine, and decides each finding's severity.</summary>
internal abstract class RuleAnalyzer(DiagnosticDescriptor rule) : DiagnosticAnalyzer
{
    public DiagnosticDescriptor Rule => rule;

    public sealed override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics { get; } = ImmutableArray.Create(rule);

    public sealed override void Initialize(AnalysisContext context)
    {
        context.EnableConcurrentExecution();
        context.ConfigureGeneratedCodeAnalysis(GeneratedCode);
        context.RegisterCompilationStartAction(start =>
        {
            var project = ProjectContext.For(start.Compilation, start.Options);
            if (project.Settings.Mode != Mode.Off && AppliesTo(project))
            {
                Register(start, project);
            }
        });
    }

    /// <summary>The findings in and around <paramref name="span"/>, as the compiler would get them but before suppressions.</summary>
    public IEnumerable<Finding> FindAll(SemanticModel model, TextSpan span, RuleContext context) =>
        AppliesTo(context.Project) ? Find(model, span, context) : [];

    public Diagnostic ToDiagnostic(Finding finding, Settings settings)
    {
        bool warns = (finding.IsProven || finding.IsDefect) && settings.Mode switch
        {
            Mode.All => true,
            Mode.Default => !rule.CustomTags.Contains(Catalog.HotPath),
            _ => false,
        };
        var severity = warns ? rule.DefaultSeverity : DiagnosticSeverity.Info;
        return Diagnostic.Create(rule, finding.Location, severity, additionalLocations: null, properties: null, finding.Message);
    }

    protected virtual GeneratedCodeAnalysisFlags GeneratedCode => GeneratedCodeAnalysisFlags.None;

    /// <summary>Lets a rule opt out of a whole project, such as one that lacks the types that it looks for.</summary>
    protected virtual bool AppliesTo(ProjectContext project) => true;

    protected abstract void Register(CompilationStartAnalysisContext start, ProjectContext project);

    protected abstract IEnumerable<Finding> Find(SemanticModel model, TextSpan span, RuleContext context);

    protected static bool IsWanted(Finding finding, Settings settings) =>
        finding.IsProven || finding.IsDefect || settings.ReportsUnproven(finding.Location.SourceTree!);
}
