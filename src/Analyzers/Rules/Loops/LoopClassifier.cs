using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Decides once which of HR4003 to HR4007 a loop belongs to, so that it gets one diagnostic and is analysed once.</summary>
internal static class LoopClassifier
{
    private static readonly string[] TimingWords = ["ConstantTime", "FixedTime", "TimingSafe", "TimeConstant", "SlowEquals"];

    [MethodImpl(Operations.Hot)]
    public static Finding? Classify(IOperation operation, RuleContext context)
    {
        if (!MayMatch(((ILoopOperation)operation).Body) || Loop.Of(operation) is not { } loop)
        {
            return null;
        }

        if (loop.Verdict is not { } verdict || verdict.Project != context.Project)
        {
            loop.Verdict = verdict = new(context.Project, Match(loop, context));
        }

        return verdict.Finding;
    }

    /// <summary>Whether one of these rules reports the loop, or a nest that it is part of.</summary>
    public static bool Claims(Loop loop, RuleContext context) =>
        Classify(loop.Operation, context) is not null || loop.Operation.Ancestors().OfType<ILoopOperation>().Take(2).Any(outer => Classify(outer, context) is WholeGrid);

    /// <summary>A round that starts by calling a method for its effect, or that has a loop among other statements, is none of these rules' business.</summary>
    [MethodImpl(Operations.Hot)]
    private static bool MayMatch(IOperation body)
    {
        var statements = body.Statements();
        foreach (var statement in statements)
        {
            if (statement.Kind == OperationKind.Loop ? statements.Length > 1 : statement is IExpressionStatementOperation { Operation.Kind: OperationKind.Invocation } && statement == statements[0])
            {
                return false;
            }
        }

        return true;
    }

    private static Finding? Match(Loop loop, RuleContext context)
    {
        var finding = WholeGrid.Match(loop, context) ?? (LoopBody.Of(loop) is { } body ? MatchSweep(body, context) ?? BitLoop.Match(body, context) : null);
        return finding is null || Directives.AreInside(loop.Syntax) || IsTimedOnPurpose(loop) || loop.IsTailOrFallback() ? null : finding;
    }

    private static Finding? MatchSweep(LoopBody body, RuleContext context)
    {
        if (SweepScreen.RulesOut(body) || Sweep.Of(body) is not { } sweep)
        {
            return null;
        }

        var finding = (Scan.Of(sweep) is { } scan ? SearchLoop.Match(scan, context) ?? (Finding?)CompareLoop.Match(scan, context) : null)
            ?? BulkLoop.Match(sweep, context) ?? (Finding?)ElementwiseLoop.Match(sweep, context);
        var guard = (finding as BulkLoop)?.Guard ?? (finding as SearchLoop)?.Guard ?? (finding as CompareLoop)?.Guard;
        return finding is null || sweep.IsShort || guard is { IsPointless: true } ? null : finding;
    }

    /// <summary>Whether the method's name, or its request not to be optimised, says that its timing must not depend on the data.</summary>
    private static bool IsTimedOnPurpose(Loop loop) =>
        loop.Operation.Owner() is IMethodSymbol method
        && (method.MethodImplementationFlags.HasFlag(System.Reflection.MethodImplAttributes.NoOptimization)
            || Array.Exists(TimingWords, word => method.Name.IndexOf(word, StringComparison.OrdinalIgnoreCase) >= 0));
}
