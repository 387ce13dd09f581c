namespace Headroom.Analyzers.Rules;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class UnknownSettingAnalyzer : DiagnosticAnalyzer
{
    public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics { get; } = ImmutableArray.Create(Catalog.UnknownSetting);

    public override void Initialize(AnalysisContext context)
    {
        context.EnableConcurrentExecution();
        context.ConfigureGeneratedCodeAnalysis(GeneratedCodeAnalysisFlags.None);
        context.RegisterCompilationAction(end =>
        {
            var settings = new Settings(end.Options.AnalyzerConfigOptionsProvider);
            foreach (string problem in settings.Mode == Mode.Off ? [] : settings.Problems(end.Compilation.SyntaxTrees))
            {
                end.ReportDiagnostic(Diagnostic.Create(Catalog.UnknownSetting, Location.None, problem));
            }
        });
    }
}
