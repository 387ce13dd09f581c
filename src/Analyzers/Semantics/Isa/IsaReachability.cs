namespace Headroom.Analyzers.Semantics;

/// <summary>
/// The CPUs that can get to each operation of one member, if all of them enter it. It takes one pass in the order of
/// control flow.
/// </summary>
internal sealed class IsaReachability
{
    private readonly Dictionary<IOperation, CpuSet> _reaching = [];
    private readonly IsaAnalysis _isa;
    private readonly ICollection<IOperation> _widened;
    private readonly int _depth;
    private CpuSet _returning;

    /// <param name="widened">The tests to read as <c>Vector128.IsHardwareAccelerated</c>, to preview a fix.</param>
    /// <param name="depth">How many calls have been followed to get to the member.</param>
    public IsaReachability(IOperation root, IsaAnalysis isa, ICollection<IOperation> widened, int depth = 0)
    {
        (_isa, _widened, _depth) = (isa, widened, depth);
        var reachingEnd = Walk(root, isa.Model.All);
        Completing = reachingEnd | _returning;
    }

    /// <summary>The CPUs on which the member can end without throwing.</summary>
    public CpuSet Completing { get; }

    /// <summary>The leaves of conditions that depend on the CPU, in source order.</summary>
    public List<IOperation> Tests { get; } = [];

    public CpuSet At(IOperation operation) => _reaching.TryGetValue(operation, out var cpus) ? cpus : CpuSet.None;

    /// <summary>
    /// Records the CPUs that get to an operation and to its parts, and returns those that get past it.
    /// </summary>
    private CpuSet Walk(IOperation? operation, CpuSet here)
    {
        if (operation is null)
        {
            return here;
        }

        Operations.GuardStack();
        _reaching[operation] = here;
        if (WalkControlFlow(operation, here) is { } after)
        {
            return after;
        }

        if (operation.Type?.SpecialType == SpecialType.System_Boolean)
        {
            var outcome = Test(operation, here);
            return outcome.WhenTrue | outcome.WhenFalse;
        }

        return Leave(operation, Sequence(operation.ChildOperations, here));
    }

    /// <summary>Null for an operation whose parts simply run one after another.</summary>
    private CpuSet? WalkControlFlow(IOperation operation, CpuSet here)
    {
        switch (operation)
        {
            case IConditionalOperation branch:
                var test = Test(branch.Condition, here);
                return Walk(branch.WhenTrue, test.WhenTrue) | Walk(branch.WhenFalse, test.WhenFalse);
            case IWhileLoopOperation { ConditionIsTop: true, Condition: { } condition } loop:
                Walk(loop.Body, Test(condition, here).WhenTrue);
                return here;
            case IForLoopOperation { Condition: { } condition } loop:
                var inside = Test(condition, Sequence(loop.Before, here)).WhenTrue;
                Walk(loop.Body, inside);
                Sequence(loop.AtLoopBottom, inside);
                return here;
            case ISwitchCaseOperation section:
                var matching = section.Clauses.Select(
                    clause => Match(clause, (clause as IPatternCaseClauseOperation)?.Guard, here));
                return Sequence(section.Body, CpuSet.Union(matching));
            case ISwitchExpressionArmOperation arm:
                return Walk(arm.Value, Match(arm.Pattern, arm.Guard, here));
            case ILocalFunctionOperation or IAnonymousFunctionOperation:
                // A local function has callers of its own, and neither kind returns from the member.
                var returning = _returning;
                Sequence(operation.ChildOperations, operation is ILocalFunctionOperation ? _isa.Model.All : here);
                _returning = returning;
                return here;
            case ILoopOperation or ISwitchOperation or ISwitchExpressionOperation or ITryOperation:
            case ICoalesceOperation or ICoalesceAssignmentOperation or IConditionalAccessOperation:
                // Each part may be skipped or left early.
                foreach (var part in operation.ChildOperations)
                {
                    Walk(part, here);
                }

                return here;
            default:
                return null;
        }
    }

    private CpuSet Leave(IOperation operation, CpuSet after)
    {
        switch (operation.Kind)
        {
            case OperationKind.Return:
                _returning |= after;
                return CpuSet.None;
            case OperationKind.YieldBreak or OperationKind.Throw or OperationKind.Branch:
                return CpuSet.None;
            case OperationKind.Invocation when operation.Parent is IExpressionStatementOperation:
                return after & _isa.ReturningFrom((IInvocationOperation)operation, _depth);
            default:
                return after;
        }
    }

    /// <summary>A jump to a label comes from somewhere in the label's own block.</summary>
    private CpuSet Sequence(IEnumerable<IOperation> steps, CpuSet start) =>
        steps.Aggregate(start, (here, step) => Walk(step, step is ILabeledOperation ? start : here));

    private CpuSet Match(IOperation pattern, IOperation? whenClause, CpuSet here)
    {
        Walk(pattern, here);
        return whenClause is null ? here : Test(whenClause, here).WhenTrue;
    }

    private CpuOutcome Test(IOperation test, CpuSet here)
    {
        Operations.GuardStack();
        _reaching[test] = here;
        if (Conditions.Unwrap(test) is { } negation)
        {
            var operand = Test(negation.Operand, here);
            return negation.Negates ? !operand : operand;
        }

        if (BooleanChains.AsChain(test) is { } chain)
        {
            return TestChain(chain, here);
        }

        if (test is IConditionalOperation or ISwitchExpressionOperation or ICoalesceOperation)
        {
            Walk(test, here);
            return new(here, here);
        }

        Sequence(test.ChildOperations, here);
        var outcome = _isa.Tests.Evaluate(test, _widened.Contains(test));
        if (outcome.DependsOnCpu)
        {
            Tests.Add(test);
        }

        return outcome.On(here);
    }

    private CpuOutcome TestChain(IBinaryOperation chain, CpuSet here)
    {
        var left = Test(chain.LeftOperand, here);
        var reachingRight = chain.OperatorKind switch
        {
            BinaryOperatorKind.ConditionalAnd => left.WhenTrue,
            BinaryOperatorKind.ConditionalOr => left.WhenFalse,
            _ => here,
        };
        var right = Test(chain.RightOperand, reachingRight);
        return BooleanChains.IsConjunction(chain) ? left.And(right) : left.Or(right);
    }
}
