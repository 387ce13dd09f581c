using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Hosting;

/// <summary>The base of rules that match executable code. It drops findings in expression trees and in bodies with errors.</summary>
internal abstract class OperationAnalyzer(DiagnosticDescriptor rule, params OperationKind[] kinds) : RuleAnalyzer(rule)
{
    /// <summary>The names of the only methods whose calls the matcher is given, or null for all. Calls are the commonest sites by far.</summary>
    protected virtual string[]? Methods => null;

    /// <summary>
    /// The rule's matcher, a pure function. It runs on every operation of its kinds, so its cheapest test comes first.
    /// If it recurses, it calls <see cref="Operations.GuardStack"/>, and code nested too deeply is then skipped.
    /// </summary>
    protected abstract Finding? Match(IOperation operation, RuleContext context);

    protected sealed override void Register(CompilationStartAnalysisContext start, ProjectContext project) =>
        start.RegisterOperationAction(
            [MethodImpl(Operations.Hot)] (action) =>
            {
                if (Concerns(action.Operation) && MatchSafely(action.Operation, new RuleContext(project, action.CancellationToken)) is { } finding)
                {
                    action.ReportDiagnostic(ToDiagnostic(finding, project.Settings));
                }
            },
            kinds);

    protected sealed override IEnumerable<Finding> Find(SemanticModel model, Predicate<TextSpan> isSought, RuleContext context)
    {
        foreach (var root in Declarations.ExecutableRoots(model, isSought, context.Cancellation))
        {
            foreach (var operation in root.DescendantsAndSelf())
            {
                context.Cancellation.ThrowIfCancellationRequested();
                if (Array.IndexOf(kinds, operation.Kind) >= 0 && Concerns(operation) && MatchSafely(operation, context) is { } finding)
                {
                    yield return finding;
                }
            }
        }
    }

    [MethodImpl(Operations.Hot)]
    private bool Concerns(IOperation operation)
    {
        if (operation.Kind != OperationKind.Invocation || Methods is not { } methods)
        {
            return true;
        }

        string name = ((IInvocationOperation)operation).TargetMethod.Name;
        foreach (string method in methods)
        {
            if (method == name)
            {
                return true;
            }
        }

        return false;
    }

    [MethodImpl(Operations.Hot)]
    private Finding? MatchSafely(IOperation operation, RuleContext context)
    {
        try
        {
            return Match(operation, context) is { } finding
                && IsWanted(finding, context.Settings)
                && !operation.IsInExpressionTree()
                && !GeneratedCode.Hides(finding.Location)
                && !Body.Of(operation).HasErrors
                ? finding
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
