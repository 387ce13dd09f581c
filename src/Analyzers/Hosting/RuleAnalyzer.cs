using Headroom.Analyzers.Rules;

namespace Headroom.Analyzers.Hosting;

/// <summary>Runs one rule's matcher, for the compiler and again for the fix engine, and decides each finding's severity.</summary>
internal abstract class RuleAnalyzer(DiagnosticDescriptor rule) : DiagnosticAnalyzer
{
    private readonly bool _isForHotPaths = rule.CustomTags.Contains(Catalog.HotPath);

    public DiagnosticDescriptor Rule => rule;

    public sealed override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics { get; } = ImmutableArray.Create(rule);

    public sealed override void Initialize(AnalysisContext context)
    {
        context.EnableConcurrentExecution();

        // Generated code is not analysed, and a finding lies in code that was. The compiler's own check of its place costs a pass over the file.
        context.ConfigureGeneratedCodeAnalysis(GeneratedCodeAnalysisFlags.ReportDiagnostics);
        bool showsSuggestions = Suggestions.AreShownBy(context);
        context.RegisterCompilationStartAction(start =>
        {
            if (!Precompiled.TryStart(this, start, showsSuggestions))
            {
                Start(start, showsSuggestions);
            }
        });
    }

    /// <summary>Registers the rule's actions, unless it can report nothing that the host would show.</summary>
    public void Start(CompilationStartAnalysisContext start, bool showsSuggestions)
    {
        var project = ProjectContext.For(start.Compilation, start.Options);
        if (project.Settings.Mode != Mode.Off
            && (showsSuggestions || MayWarn(project.Settings) || Suggestions.MayBeRaised(rule, start.Compilation, start.Options.AnalyzerConfigOptionsProvider, start.CancellationToken))
            && AppliesTo(project))
        {
            Register(start, project);
        }
    }

    /// <summary>The findings in the declarations whose spans are sought, as the compiler would get them but before suppressions.</summary>
    public IEnumerable<Finding> FindAll(SemanticModel model, Predicate<TextSpan> isSought, RuleContext context) =>
        AppliesTo(context.Project) ? Find(model, isSought, context) : [];

    public Diagnostic ToDiagnostic(Finding finding, Settings settings)
    {
        var severity = (finding.IsProven || finding.IsDefect) && MayWarn(settings) ? rule.DefaultSeverity : DiagnosticSeverity.Info;
        return Diagnostic.Create(rule, finding.Location, severity, additionalLocations: null, properties: null, finding.Message);
    }

    /// <summary>Lets a rule opt out of a whole project, such as one that lacks the types that it looks for.</summary>
    protected virtual bool AppliesTo(ProjectContext project) => true;

    protected abstract void Register(CompilationStartAnalysisContext start, ProjectContext project);

    protected abstract IEnumerable<Finding> Find(SemanticModel model, Predicate<TextSpan> isSought, RuleContext context);

    protected static bool IsWanted(Finding finding, Settings settings) =>
        finding.IsProven || finding.IsDefect || settings.ReportsUnproven(finding.Location.SourceTree!);

    private bool MayWarn(Settings settings) => settings.Mode == Mode.All || (settings.Mode == Mode.Default && !_isForHotPaths);
}
