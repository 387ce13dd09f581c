namespace Headroom.Analyzers.Rules;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class UnknownSettingAnalyzer : DiagnosticAnalyzer
{
    private static readonly DiagnosticDescriptor Descriptor = new(
        "HR0001",
        "A Headroom setting or profile is ignored",
        "{0}",
        category: "Usage",
        DiagnosticSeverity.Warning,
        isEnabledByDefault: true,
        "A mistyped value or an unusable profile would otherwise be ignored in silence.",
        RuleMetadata.HelpLink("HR0001"),
        WellKnownDiagnosticTags.CompilationEnd);

    public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics { get; } =
        ImmutableArray.Create(Descriptor);

    public override void Initialize(AnalysisContext context)
    {
        context.EnableConcurrentExecution();
        context.ConfigureGeneratedCodeAnalysis(GeneratedCodeAnalysisFlags.None);
        context.RegisterCompilationAction(end =>
        {
            foreach (string problem in ProjectContext.For(end.Compilation, end.Options).Problems)
            {
                end.ReportDiagnostic(Diagnostic.Create(Descriptor, Location.None, problem));
            }
        });
    }
}
