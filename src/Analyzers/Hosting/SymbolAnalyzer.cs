namespace Headroom.Analyzers.Hosting;

/// <summary>The base of rules that match the declaration of a type or a field.</summary>
internal abstract class SymbolAnalyzer(RuleMetadata rule, SymbolKind kind) : RuleAnalyzer(rule)
{
    /// <summary>
    /// The rule's matcher, a pure function. Its finding lies in a declaration of the symbol that is not generated.
    /// </summary>
    protected abstract Finding? Match(ISymbol symbol, RuleContext context);

    protected sealed override void Register(CompilationStartAnalysisContext start, ProjectContext project) =>
        start.RegisterSymbolAction(
            action =>
            {
                var context = new RuleContext(project, action.CancellationToken);
                if (FindAt(action.Symbol, context) is { } finding)
                {
                    action.ReportDiagnostic(ToDiagnostic(finding, context));
                }
            },
            kind);

    protected sealed override IEnumerable<Finding> Find(Declarations code, RuleContext context) =>
        code.Symbols
            .Where(symbol => symbol.Kind == kind)
            .Select(symbol => FindAt(symbol, context))
            .OfType<Finding>()
            .Where(finding => finding.Location.SourceTree == code.File);

    private Finding? FindAt(ISymbol symbol, RuleContext context)
    {
        try
        {
            return Match(symbol, context) is { } finding ? CommonChecks.Apply(finding, site: null, context) : null;
        }
        catch (InsufficientExecutionStackException)
        {
            return null;
        }
    }
}
