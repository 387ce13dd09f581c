namespace Headroom.Analyzers.Hosting;

/// <summary>Runs one rule's matcher, for the compiler and again for the fix engine, and decides severities.</summary>
internal abstract class RuleAnalyzer(RuleMetadata rule) : DiagnosticAnalyzer
{
    public RuleMetadata Rule => rule;

    public sealed override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics { get; } =
        ImmutableArray.Create(rule.Descriptor);

    public sealed override void Initialize(AnalysisContext context)
    {
        context.EnableConcurrentExecution();

        // Generated code is not analysed, and a finding lies in code that was, so the compiler need not check again.
        context.ConfigureGeneratedCodeAnalysis(GeneratedCodeAnalysisFlags.ReportDiagnostics);
        bool showsSuggestions = ShowsSuggestions(context);
        context.RegisterCompilationStartAction(start =>
        {
            var project = ProjectContext.For(start.Compilation, start.Options);
            bool mayBeShown = showsSuggestions || MayWarn(project, start.CancellationToken);
            if (project.Settings.Mode != Mode.Off && mayBeShown && AppliesTo(project))
            {
                Register(start, project);
            }
        });
    }

    /// <summary>The findings in part of a file, before suppressions.</summary>
    public IEnumerable<Finding> FindAll(Declarations code, RuleContext context) =>
        AppliesTo(context.Project) ? Find(code, context) : [];

    public Diagnostic ToDiagnostic(Finding finding, RuleContext context)
    {
        var heat = Heat.Of(finding, rule.Id, context);
        return Diagnostic.Create(
            rule.Descriptor,
            finding.Location,
            SeverityOf(finding, heat, context.Settings.Mode),
            additionalLocations: null,
            FindingProperties.Of(finding),
            [.. finding.MessageArguments, finding.Note + heat.Note]);
    }

    /// <summary>Lets a rule opt out of a whole project, such as one that lacks the types that it looks for.</summary>
    protected virtual bool AppliesTo(ProjectContext project) => true;

    protected abstract void Register(CompilationStartAnalysisContext start, ProjectContext project);

    protected abstract IEnumerable<Finding> Find(Declarations code, RuleContext context);

    /// <summary>A build with no SARIF log drops suggestions. Older compilers, such as Roslyn 4.8, do not say.</summary>
    private static bool ShowsSuggestions(AnalysisContext host) =>
        typeof(AnalysisContext).GetProperty("MinimumReportedSeverity")?.GetValue(host)
            is not (DiagnosticSeverity.Warning or DiagnosticSeverity.Error);

    private DiagnosticSeverity SeverityOf(Finding finding, Heat heat, Mode mode)
    {
        bool mayHide = mode != Mode.All && !finding.IsDefect;
        if (mayHide && heat.HasLost)
        {
            return DiagnosticSeverity.Hidden;
        }

        bool paysHere = heat.Entry is not null && finding.IsProven && finding.Payoff != Payoff.CanLose;
        bool mayWarn = mode == Mode.All || !finding.IsLeftToOtherTarget;
        if (mayWarn && (Warns(finding, mode) || (paysHere && mode == Mode.Default)))
        {
            return DiagnosticSeverity.Warning;
        }

        return mayHide && heat.IsCold ? DiagnosticSeverity.Hidden : DiagnosticSeverity.Info;
    }

    private bool Warns(Finding finding, Mode mode) =>
        (finding.IsProven || finding.IsDefect)
        && WarnsIn(mode)
        && (mode == Mode.All || finding.Payoff == Payoff.Clear);

    private bool WarnsIn(Mode mode) => rule.Level switch
    {
        RuleLevel.Warning => mode is Mode.Default or Mode.All,
        RuleLevel.Suggestion => mode == Mode.All,
        _ => false,
    };

    private bool MayWarn(ProjectContext project, CancellationToken cancellation) =>
        WarnsIn(project.Settings.Mode)
        || (rule.Level != RuleLevel.Review && project.Profile.CoversProject)
        || Severities.MayBeRaised(rule.Descriptor, project.Compilation, project.Settings, cancellation);
}
