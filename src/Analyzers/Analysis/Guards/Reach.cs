using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>The machines that can get to each operation of one member, if all of them enter it. One pass in the order of control flow.</summary>
internal sealed class Reach
{
    private readonly Dictionary<IOperation, Machines> _at;
    private readonly Guards _guards;
    private readonly ICollection<IOperation> _widened;
    private readonly int _depth;
    private Machines _returned = Machines.None;

    /// <param name="widened">Leaves of conditions to read as <c>Vector128.IsHardwareAccelerated</c>, which previews a fix.</param>
    /// <param name="depth">How many calls lie between the member and the one that was asked about.</param>
    public Reach(IOperation root, Guards guards, ICollection<IOperation> widened, int depth = 0)
    {
        // A guess at the number of entries, so that the table seldom has to grow.
        _at = new(Math.Min(root.Syntax.Span.Length / 12, 4096));
        _guards = guards;
        _widened = widened;
        _depth = depth;
        var fallsOut = Walk(root, guards.Model.All);
        Completes = fallsOut | _returned;
    }

    /// <summary>The machines on which the member can end without throwing.</summary>
    public Machines Completes { get; }

    /// <summary>The leaves of conditions that depend on the machine, in source order.</summary>
    public List<IOperation> Tests { get; } = [];

    [MethodImpl(Operations.Hot)]
    public Machines At(IOperation operation)
    {
        for (var part = operation; part is not null; part = IsMinor(part) ? part.Parent : null)
        {
            if (_at.TryGetValue(part, out var machines))
            {
                return machines;
            }
        }

        return Machines.None;
    }

    /// <summary>Most operations are of these kinds. They get an entry only if it differs from their parent's.</summary>
    private static bool IsMinor(IOperation operation) =>
        operation.Kind is OperationKind.LocalReference or OperationKind.ParameterReference or OperationKind.Literal or OperationKind.Argument or OperationKind.Conversion
            or OperationKind.VariableDeclaration or OperationKind.VariableDeclarator or OperationKind.VariableInitializer;

    /// <summary>Records who gets to an operation and to its parts, and returns who gets past it.</summary>
    /// <param name="isAsParent">Whether the same machines get to its parent.</param>
    [MethodImpl(Operations.Hot)]
    private Machines Walk(IOperation? operation, Machines here, bool isAsParent = false)
    {
        if (operation is null)
        {
            return here;
        }

        Operations.GuardStack();
        if (!isAsParent || !IsMinor(operation))
        {
            _at[operation] = here;
        }

        return operation.Kind is OperationKind.Conditional or OperationKind.Loop or OperationKind.Switch or OperationKind.SwitchCase or OperationKind.SwitchExpression
                or OperationKind.SwitchExpressionArm or OperationKind.LocalFunction or OperationKind.AnonymousFunction or OperationKind.Try
                or OperationKind.Coalesce or OperationKind.CoalesceAssignment or OperationKind.ConditionalAccess ? Fork(operation, here)
            : operation.Type?.SpecialType == SpecialType.System_Boolean && Test(operation, here) is var outcome ? outcome.WhenTrue | outcome.WhenFalse
            : Leave(operation, Parts(operation, here));
    }

    private Machines Fork(IOperation operation, Machines here)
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
                return Sequence(section.Body, section.Clauses.Aggregate(Machines.None, (entering, clause) => entering | Enter(clause, (clause as IPatternCaseClauseOperation)?.Guard, here)));
            case ISwitchExpressionArmOperation arm:
                return Walk(arm.Value, Enter(arm.Pattern, arm.Guard, here));
            case ILocalFunctionOperation or IAnonymousFunctionOperation:
                var outer = _returned;
                Parts(operation, operation is ILocalFunctionOperation ? _guards.Model.All : here);
                _returned = outer;
                return here;
            default:
                // Each part may be skipped or left early.
                foreach (var part in operation.ChildOperations)
                {
                    Walk(part, here);
                }

                return here;
        }
    }

    private Machines Leave(IOperation operation, Machines after)
    {
        if (operation.Kind == OperationKind.Return)
        {
            _returned |= after;
        }

        return operation.Kind switch
        {
            OperationKind.Return or OperationKind.YieldBreak or OperationKind.Throw or OperationKind.Branch => Machines.None,
            OperationKind.Invocation when operation.Parent is IExpressionStatementOperation => after & _guards.ReturningFrom((IInvocationOperation)operation, _depth),
            _ => after,
        };
    }

    [MethodImpl(Operations.Hot)]
    private Machines Parts(IOperation operation, Machines start)
    {
        var here = start;
        foreach (var step in operation.ChildOperations)
        {
            here = Step(step, start, here, isAsParent: ReferenceEquals(here, start));
        }

        return here;
    }

    private Machines Sequence(ImmutableArray<IOperation> steps, Machines start) => steps.Aggregate(start, (here, step) => Step(step, start, here, isAsParent: false));

    /// <summary>A jump to a label comes from somewhere in the label's own block.</summary>
    private Machines Step(IOperation step, Machines start, Machines here, bool isAsParent) => Walk(step, step.Kind == OperationKind.Labeled ? start : here, isAsParent);

    private Machines Enter(IOperation pattern, IOperation? guard, Machines here)
    {
        Walk(pattern, here);
        return guard is null ? here : Test(guard, here).WhenTrue;
    }

    private Outcome Test(IOperation test, Machines here)
    {
        Operations.GuardStack();
        _at[test] = here;
        if (Conditions.Unwrap(test) is var (operand, negates))
        {
            return negates ? !Test(operand, here) : Test(operand, here);
        }

        if (MachineTests.AsChain(test) is { } chain)
        {
            var left = Test(chain.LeftOperand, here);
            var right = Test(chain.RightOperand, chain.OperatorKind switch
            {
                BinaryOperatorKind.ConditionalAnd => left.WhenTrue,
                BinaryOperatorKind.ConditionalOr => left.WhenFalse,
                _ => here,
            });
            return MachineTests.IsConjunction(chain) ? left.And(right) : left.Or(right);
        }

        if (test is IConditionalOperation or ISwitchExpressionOperation or ICoalesceOperation)
        {
            Walk(test, here);
            return new(here, here);
        }

        Parts(test, here);
        var outcome = _guards.Tests.Evaluate(test, _widened.Contains(test));
        if (outcome.DependsOnMachine)
        {
            Tests.Add(test);
        }

        return new(outcome.WhenTrue & here, outcome.WhenFalse & here);
    }
}
