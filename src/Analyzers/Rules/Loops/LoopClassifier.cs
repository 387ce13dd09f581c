using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Decides once which of HR4003 to HR4007 a loop belongs to, so that it gets one diagnostic and is analysed once.</summary>
internal static class LoopClassifier
{
    private static readonly string[] TimingWords = ["ConstantTime", "FixedTime", "TimingSafe", "TimeConstant", "SlowEquals"];

    /// <summary>The finding of any of these rules but HR4006.</summary>
    public static Finding? Classify(IOperation operation, RuleContext context) => VerdictOn(operation, context)?.Finding;

    /// <summary>The finding of HR4006, which gets the sweeps that no call can replace. It is worked out last, since most builds do not show it.</summary>
    public static Finding? Vectorise(IOperation operation, RuleContext context)
    {
        var verdict = VerdictOn(operation, context);
        if (verdict is { Finding: null, Unclaimed: { } sweep })
        {
            var vectors = ElementwiseLoop.Match(sweep, context) is { } finding && !sweep.IsShort && !MustStay(sweep.Loop) ? finding : null;
            sweep.Loop.Verdict = verdict = new(context.Project, Finding: null, Unclaimed: null, vectors);
        }

        return verdict?.Vectors;
    }

    /// <summary>Whether one of these rules reports the loop, or a nest that it is part of.</summary>
    public static bool Claims(Loop loop, RuleContext context) =>
        (Classify(loop.Operation, context) ?? Vectorise(loop.Operation, context)) is not null
        || (loop.Operation.Nearest(OperationKind.Loop) is { } outer
            && (Classify(outer, context) is WholeGrid || (outer.Nearest(OperationKind.Loop) is { } outermost && Classify(outermost, context) is WholeGrid)));

    [MethodImpl(Operations.Hot)]
    private static LoopVerdict? VerdictOn(IOperation operation, RuleContext context) =>
        !MayMatch(((ILoopOperation)operation).Body) || Loop.Of(operation) is not { } loop ? null
        : loop.Verdict is { } known && known.Project == context.Project ? known
        : loop.Verdict = Match(loop, context);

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

    private static LoopVerdict Match(Loop loop, RuleContext context)
    {
        Finding? finding = WholeGrid.Match(loop, context);
        Sweep? unclaimed = null;
        if (finding is null && LoopBody.Of(loop) is { } body)
        {
            var sweep = SweepScreen.RulesOut(body) ? null : Sweep.Of(body);
            var call = sweep is null ? null : MatchCall(sweep, context);
            unclaimed = call is null ? sweep : null;
            finding = call is not null && Gains(call, sweep!) ? call : BitLoop.Match(body, context);
        }

        return new(context.Project, finding is null || MustStay(loop) ? null : finding, unclaimed);
    }

    private static Finding? MatchCall(Sweep sweep, RuleContext context) =>
        (Scan.Of(sweep) is { } scan ? SearchLoop.Match(scan, context) ?? (Finding?)CompareLoop.Match(scan, context) : null) ?? BulkLoop.Match(sweep, context);

    private static bool Gains(Finding call, Sweep sweep) =>
        !sweep.IsShort && ((call as BulkLoop)?.Guard ?? (call as SearchLoop)?.Guard ?? (call as CompareLoop)?.Guard) is not { IsPointless: true };

    private static bool MustStay(Loop loop) => Directives.AreInside(loop.Syntax) || IsTimedOnPurpose(loop) || loop.IsTailOrFallback();

    /// <summary>Whether the method's name, or its request not to be optimised, says that its timing must not depend on the data.</summary>
    private static bool IsTimedOnPurpose(Loop loop) =>
        loop.Operation.Owner() is IMethodSymbol method
        && (method.MethodImplementationFlags.HasFlag(System.Reflection.MethodImplAttributes.NoOptimization)
            || Array.Exists(TimingWords, word => method.Name.IndexOf(word, StringComparison.OrdinalIgnoreCase) >= 0));
}
