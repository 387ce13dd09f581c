namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Reads a store to a moving element, or a step of an integer sum, minimum or maximum.</summary>
internal sealed class LaneStepReader(UnitStrideLoop loop, LaneReader reader, ITypeSymbol type)
{
    public LaneStep? Read(IOperation step)
    {
        var place = (step as IAssignmentOperation)?.Target ?? (step as IIncrementOrDecrementOperation)?.Target;
        if (place is not null && loop.RangeOf(place) is { } target)
        {
            return target.ElementType.IsSameAs(type) && StoredValue(step) is { } value
                ? new LaneStore(target, value)
                : null;
        }

        // Floating-point results depend on the order of the steps.
        if (!type.IsWhole() || (Sum(step) ?? Extreme(step)) is not { Variable: var variable } total)
        {
            return null;
        }

        return variable.IsSimplePlace() && variable.Type.IsInteger() && variable.Type.IsWhole() ? total : null;
    }

    private Lanes? StoredValue(IOperation step)
    {
        if (step is ISimpleAssignmentOperation store)
        {
            return store.IsRef ? null : reader.Read(store.Value);
        }

        if (SelfUpdate.Read(step) is not { } update)
        {
            return null;
        }

        if (update.Operand is null)
        {
            return !update.IsChecked && reader.Read(update.Target) is { } old
                ? new BinaryLanes(update.Kind, old, new UnitLanes())
                : null;
        }

        // A small type is shifted as an int, and the conversion back is checked.
        bool mayOverflow = update is { IsChecked: true, Kind: BinaryOperatorKind.LeftShift } && type.BitwiseSize() < 4;
        return mayOverflow
            ? null
            : reader.Combine(update.Kind, update.Target, update.Operand, update.IsChecked, step.Syntax);
    }

    private LaneTotal? Sum(IOperation step)
    {
        if (SelfUpdate.Read(step) is not { IsChecked: false, Operand: { } operand } sum
            || sum.Kind is not (BinaryOperatorKind.Add or BinaryOperatorKind.Subtract))
        {
            return null;
        }

        // A sum of exclusive ors is a comparison that is meant to take constant time.
        if (reader.Read(operand) is not { } value
            || value is EqualLanes or BinaryLanes { Kind: BinaryOperatorKind.ExclusiveOr })
        {
            return null;
        }

        var (size, laneSize) = (sum.Target.Type.BitwiseSize(), type.BitwiseSize());
        return size == laneSize || (size > laneSize && reader.IsExact(operand))
            ? new(sum.Target, sum.Kind == BinaryOperatorKind.Add ? TotalKind.Sum : TotalKind.Difference, value)
            : null;
    }

    private LaneTotal? Extreme(IOperation step)
    {
        if (Choice(step) is not (var variable, var candidate, { } kind) || !reader.IsExact(candidate))
        {
            return null;
        }

        // The lanes start from the type's limit if the variable is wider, and cannot be narrowed into it.
        return reader.Read(candidate) is { } value and not EqualLanes && reader.Loads[0].Use.FitsIn(variable.Type!)
            ? new(variable, kind, value)
            : null;
    }

    /// <summary>
    /// The variable of a step that keeps the better of two values, the other value, and which is better.
    /// </summary>
    private (IOperation Variable, IOperation Candidate, TotalKind? Kind)? Choice(IOperation step)
    {
        // if (x > best) best = x;
        if (step is IConditionalOperation branch)
        {
            return LoopBody.OnlyStep(branch.WhenTrue) is ISimpleAssignmentOperation taken
                ? (taken.Target, taken.Value, Picks(branch.Condition, taken.Value, taken.Target))
                : null;
        }

        if (step is not ISimpleAssignmentOperation store)
        {
            return null;
        }

        // best = x > best ? x : best;
        if (store.Value is IConditionalOperation { WhenTrue: var first, WhenFalse: { } second } choice)
        {
            return Other(store.Target, first, second) is { } candidate
                ? (store.Target, candidate, Picks(choice.Condition, first, second))
                : null;
        }

        // best = Math.Max(best, x);
        if (store.Value is not IInvocationOperation { Arguments.Length: 2, TargetMethod: var method } call
            || !(method.Is("System.Math", "Min") || method.Is("System.Math", "Max")))
        {
            return null;
        }

        return Other(store.Target, call.Arguments[0].Value, call.Arguments[1].Value) is { } argument
            ? (store.Target, argument, method.Name == "Min" ? TotalKind.Min : TotalKind.Max)
            : null;
    }

    /// <summary>Whichever of two values is not the variable, if the other is.</summary>
    private IOperation? Other(IOperation variable, IOperation first, IOperation second) =>
        (AreSame(first, variable), AreSame(second, variable)) switch
        {
            (true, false) => second,
            (false, true) => first,
            _ => null,
        };

    /// <summary>Whether the test holds when the first value is the greater, or when it is the lesser.</summary>
    private TotalKind? Picks(IOperation test, IOperation first, IOperation second)
    {
        if (test is not IBinaryOperation { OperatorMethod: null } comparison)
        {
            return null;
        }

        var (left, right) = (comparison.LeftOperand, comparison.RightOperand);
        bool isInOrder = AreSame(left, first) && AreSame(right, second);
        if (!isInOrder && !(AreSame(left, second) && AreSame(right, first)))
        {
            return null;
        }

        return (isInOrder ? comparison.OperatorKind : comparison.OperatorKind.Mirrored()) switch
        {
            BinaryOperatorKind.GreaterThan or BinaryOperatorKind.GreaterThanOrEqual => TotalKind.Max,
            BinaryOperatorKind.LessThan or BinaryOperatorKind.LessThanOrEqual => TotalKind.Min,
            _ => null,
        };
    }

    /// <summary>Two spellings of <c>a[i++]</c> would not name the same element.</summary>
    private bool AreSame(IOperation left, IOperation right)
    {
        (left, right) =
            (loop.Iteration.Resolve(left.WithoutWidening()), loop.Iteration.Resolve(right.WithoutWidening()));
        return left == right || (Expressions.AreSame(left, right) && HaveSamePosition(left, right));
    }

    private bool HaveSamePosition(IOperation left, IOperation right) =>
        loop.Variables.All(variable =>
            loop.Loop.Precedes(variable.Update, left) == loop.Loop.Precedes(variable.Update, right))
        || !left.Has(part => loop.Loop.InductionVariableOf(part) is not null);
}
