namespace Headroom.Analyzers.Hosting;

/// <summary>The base of rules that match the declaration of a type or a field. They report while the user types.</summary>
internal abstract class SymbolAnalyzer(DiagnosticDescriptor rule, SymbolKind kind) : RuleAnalyzer(rule)
{
    /// <summary>The rule's matcher, a pure function. Its finding lies in one of the symbol's declarations, and not in a generated one.</summary>
    protected abstract Finding? Match(ISymbol symbol, RuleContext context);

    protected sealed override void Register(CompilationStartAnalysisContext start, ProjectContext project) =>
        start.RegisterSymbolAction(
            action =>
            {
                if (MatchSafely(action.Symbol, new RuleContext(project, action.CancellationToken)) is { } finding)
                {
                    action.ReportDiagnostic(ToDiagnostic(finding, project.Settings));
                }
            },
            kind);

    protected sealed override IEnumerable<Finding> Find(SemanticModel model, Predicate<TextSpan> isSought, RuleContext context) =>
        Declarations.Symbols(model, isSought, context.Cancellation)
            .Where(symbol => symbol.Kind == kind)
            .Distinct(SymbolEqualityComparer.Default)
            .Select(symbol => MatchSafely(symbol, context))
            .OfType<Finding>()
            .Where(finding => finding.Location.SourceTree == model.SyntaxTree);

    private Finding? MatchSafely(ISymbol symbol, RuleContext context)
    {
        try
        {
            return Match(symbol, context) is { } finding && IsWanted(finding, context.Settings) ? finding : null;
        }
        catch (InsufficientExecutionStackException)
        {
            return null;
        }
    }
}
