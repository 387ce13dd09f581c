namespace Headroom.Analyzers.Rules.Loops;

/// <summary>One statement of a vector loop.</summary>
internal abstract record LaneStep(Lanes Value)
{
    /// <summary>Reads a store to a moving element, or a step of an integer sum, minimum or maximum.</summary>
    public static LaneStep? Read(IOperation step, Sweep sweep, LaneReader reader, ITypeSymbol type)
    {
        if (step is IAssignmentOperation store && sweep.StretchOf(store.Target) is { } target)
        {
            var value = store switch
            {
                ISimpleAssignmentOperation { IsRef: false } => reader.Read(store.Value),
                ICompoundAssignmentOperation { OperatorMethod: null } compound when !(compound.IsChecked && type.BitwiseSize() is 1 or 2 && compound.OperatorKind == BinaryOperatorKind.LeftShift) =>
                    reader.Combine(compound.OperatorKind, store.Target, store.Value, compound.IsChecked),
                _ => null,
            };
            return value is null || !target.ElementType.IsSameAs(type) ? null : new LaneStore(target, value);
        }

        if (step is IIncrementOrDecrementOperation { OperatorMethod: null, IsChecked: false } unit && sweep.StretchOf(unit.Target) is { } counted && reader.Read(unit.Target) is { } before)
        {
            return new LaneStore(counted, new BinaryLanes(unit.Kind == OperationKind.Increment ? BinaryOperatorKind.Add : BinaryOperatorKind.Subtract, before, new UnitLanes()));
        }

        return type.IsWhole() && (Sum(step, reader, type) ?? Extreme(step, sweep, reader)) is { } total && Cursor.IsPlace(total.Total) && total.Total.Type.IsInteger() && total.Total.Type.IsWhole() ? total : null;
    }

    private static LaneTotal? Sum(IOperation step, LaneReader reader, ITypeSymbol type)
    {
        // A sum of exclusive ors is a comparison that takes constant time.
        if (SelfUpdate.Read(step) is not { Kind: BinaryOperatorKind.Add or BinaryOperatorKind.Subtract, IsChecked: false } sum || !sum.Target.Type.IsWhole()
            || reader.Read(sum.Operand) is not { } value || value is EqualLanes or BinaryLanes { Kind: BinaryOperatorKind.ExclusiveOr })
        {
            return null;
        }

        var (size, laneSize) = (sum.Target.Type.BitwiseSize(), type.BitwiseSize());
        return size == laneSize || (size > laneSize && reader.IsExact(sum.Operand)) ? new(sum.Target, sum.Kind == BinaryOperatorKind.Add ? TotalKind.Sum : TotalKind.Difference, value) : null;
    }

    private static LaneTotal? Extreme(IOperation step, Sweep sweep, LaneReader reader)
    {
        var (total, candidate, kind) = step switch
        {
            IConditionalOperation branch when LoopBody.OnlyStep(branch.WhenTrue) is ISimpleAssignmentOperation set => (set.Target, set.Value, Wins(branch.Condition, set.Value, set.Target)),
            ISimpleAssignmentOperation { Value: IConditionalOperation { WhenFalse: { } other } choice } set =>
                Same(other, set.Target) ? (set.Target, choice.WhenTrue, Wins(choice.Condition, choice.WhenTrue, other))
                : Same(choice.WhenTrue, set.Target) ? (set.Target, other, Wins(choice.Condition, choice.WhenTrue, other))
                : default,
            ISimpleAssignmentOperation { Value: IInvocationOperation { TargetMethod.Name: "Min" or "Max", Arguments: { Length: 2 } arguments } call } set
                when call.TargetMethod.ContainingType.Is("System.Math") && arguments.Count(argument => Same(argument.Value, set.Target)) == 1 =>
                (set.Target, arguments.First(argument => !Same(argument.Value, set.Target)).Value, call.TargetMethod.Name == "Min" ? TotalKind.Min : TotalKind.Max),
            _ => default((IOperation, IOperation, TotalKind?)),
        };
        return kind is not null && !Effects.Of(step).Writes.Exists(write => write.Operation != total && step is IConditionalOperation or ISimpleAssignmentOperation { Value: IConditionalOperation })
            && reader.IsExact(candidate) && reader.Read(candidate) is { } value and not EqualLanes && reader.Loads[0].Use.FitsIn(total.Type!)
                ? new(total, kind.Value, value)
                : null;

        bool Same(IOperation left, IOperation right) => Expressions.AreSame(sweep.Shape.Resolve(left.WithoutWidening()), sweep.Shape.Resolve(right.WithoutWidening()));

        // Whether the test picks the first value when it is the greater, or when it is the lesser.
        TotalKind? Wins(IOperation test, IOperation first, IOperation second) =>
            test is not IBinaryOperation { OperatorMethod: null } comparison ? null
            : (Same(comparison.LeftOperand, first) && Same(comparison.RightOperand, second) ? comparison.OperatorKind
                : Same(comparison.LeftOperand, second) && Same(comparison.RightOperand, first) ? comparison.OperatorKind.Mirrored()
                : BinaryOperatorKind.None) switch
            {
                BinaryOperatorKind.GreaterThan or BinaryOperatorKind.GreaterThanOrEqual => TotalKind.Max,
                BinaryOperatorKind.LessThan or BinaryOperatorKind.LessThanOrEqual => TotalKind.Min,
                _ => null,
            };
    }
}

internal sealed record LaneStore(Stretch Target, Lanes Value) : LaneStep(Value);

internal enum TotalKind
{
    Sum,
    Difference,
    Min,
    Max,
}

/// <summary>A variable that gathers the values of all rounds. It may be wider than the lanes.</summary>
internal sealed record LaneTotal(IOperation Total, TotalKind Kind, Lanes Value) : LaneStep(Value);
