namespace Headroom.Analyzers.Hosting;

/// <summary>The base of rules that match executable code.</summary>
internal abstract class OperationAnalyzer(RuleMetadata rule, params OperationKind[] kinds) : RuleAnalyzer(rule)
{
    /// <summary>The names of the only methods whose calls the matcher is given, or null for all.</summary>
    protected virtual string[]? Methods => null;

    /// <summary>
    /// The rule's matcher, a pure function. It runs on every operation of its kinds, so its cheapest test comes first.
    /// If it recurses, it calls <see cref="Operations.GuardStack"/>, and code nested too deeply is then skipped.
    /// </summary>
    protected abstract Finding? Match(IOperation operation, RuleContext context);

    protected sealed override void Register(CompilationStartAnalysisContext start, ProjectContext project) =>
        start.RegisterOperationAction(
            action =>
            {
                var context = new RuleContext(project, action.CancellationToken);
                if (FindAt(action.Operation, context) is { } finding)
                {
                    action.ReportDiagnostic(ToDiagnostic(finding, context));
                }
            },
            kinds);

    protected sealed override IEnumerable<Finding> Find(Declarations code, RuleContext context)
    {
        foreach (var operation in kinds.SelectMany(code.OperationsOf))
        {
            context.Cancellation.ThrowIfCancellationRequested();
            if (FindAt(operation, context) is { } finding)
            {
                yield return finding;
            }
        }
    }

    private static bool MayBeRewritten(IOperation site, Finding finding) =>
        !site.IsInExpressionTree() && !GeneratedCode.Hides(finding.Location) && !Body.Of(site).HasErrors;

    private bool IsOtherCall(IOperation operation) =>
        Methods is { } methods
        && operation is IInvocationOperation call
        && Array.IndexOf(methods, call.TargetMethod.Name) < 0;

    private Finding? FindAt(IOperation operation, RuleContext context)
    {
        if (IsOtherCall(operation))
        {
            return null;
        }

        try
        {
            return Match(operation, context) is { } finding && MayBeRewritten(operation, finding)
                ? CommonChecks.Apply(finding, operation, context)
                : null;
        }
        catch (InsufficientExecutionStackException)
        {
            return null;
        }
        catch (Exception failure) when (failure is not OperationCanceledException && Body.Of(operation).HasErrors)
        {
            // Half-typed code breaks what matchers may assume, such as one argument for each parameter.
            return null;
        }
    }
}
