namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// Recognises a variable that a nest only accumulates into, by an operation whose order cannot be seen.
/// </summary>
internal static class Reductions
{
    private enum Kind
    {
        Sum,
        Product,
        And,
        Or,
        Xor,
        Least,
        Greatest,
        Flag,
    }

    /// <summary>Null if the place ends up the same in any order.</summary>
    /// <param name="uses">Everything in the body that may touch the place.</param>
    public static Obstacle? ObstacleOf(Nest nest, IOperation place, List<IOperation> uses)
    {
        bool isOnePlace = uses.TrueForAll(use => Expressions.AreSame(use, place))
            && place.ChildOperations.All(nest.Outer.IsLoopInvariant);
        if (!isOnePlace || KindOf(uses) is not { } kind)
        {
            return Obstacle.Certain;
        }

        if (kind == Kind.Flag)
        {
            var values = uses.ConvertAll(use => ((IAssignmentOperation)use.Parent!).Value);
            return values.TrueForAll(value => Expressions.AreSame(value, values[0])) ? null : Obstacle.Certain;
        }

        if (place.Type.IsInteger() || place.Type?.SpecialType is SpecialType.System_Boolean or SpecialType.System_Char)
        {
            bool isChecked = uses.Exists(use => SelfUpdate.Read(use.Parent) is { IsChecked: true, Kind: var applied }
                && KindOf(applied) is Kind.Sum or Kind.Product);
            return isChecked ? new($"the checked arithmetic on {place.Quote()} may overflow in only one order") : null;
        }

        if (!IsRounded(place.Type))
        {
            return Obstacle.Certain;
        }

        return kind is Kind.Sum or Kind.Product
            ? new($"{place.Quote()} would be rounded differently")
            : new($"{place.Quote()} may end as another of two equal values, such as -0 for 0");
    }

    private static bool IsRounded(ITypeSymbol? type) =>
        type.IsFloatingPoint() || type?.SpecialType == SpecialType.System_Decimal || type.Is("System.Numerics.Complex");

    /// <summary>The one kind of update that all uses belong to, or null.</summary>
    private static Kind? KindOf(List<IOperation> uses)
    {
        var updates = uses.Where(Places.MayBeWritten).Select(Read).ToList();
        if (updates.FirstOrDefault()?.Kind is not { } kind || updates.Exists(update => update?.Kind != kind))
        {
            return null;
        }

        // Any other read would see a running value.
        return uses.TrueForAll(use => Places.MayBeWritten(use) || updates.Exists(update => update!.OldValue == use))
            ? kind
            : null;
    }

    /// <summary>The statement that stores to <paramref name="target"/>, if it is a step of a reduction.</summary>
    private static Update? Read(IOperation target)
    {
        if (target.Parent is not { Parent: IExpressionStatementOperation statement } step)
        {
            return null;
        }

        if (SelfUpdate.ReadAnyOperator(step) is { } update)
        {
            // An integer that takes a fractional operand is rounded at each step.
            bool rounds = target.Type.IsInteger() && update.Operand is { } operand && !operand.Type.IsInteger();
            return !rounds && KindOf(update.Kind) is { } kind ? new(kind, update.OldValue) : null;
        }

        return step switch
        {
            ISimpleAssignmentOperation { Value.ConstantValue.HasValue: true } => new(Kind.Flag, target),
            ISimpleAssignmentOperation { Value: IInvocationOperation call } when IsMinOrMax(call) =>
                OfCall(call, target),
            ISimpleAssignmentOperation store => OfTest(store, statement),
            _ => null,
        };
    }

    private static bool IsMinOrMax(IInvocationOperation call) =>
        call.TargetMethod.Is("System.Math", "Min") || call.TargetMethod.Is("System.Math", "Max");

    /// <summary><c>best = Math.Max(best, value);</c></summary>
    private static Update? OfCall(IInvocationOperation call, IOperation target) =>
        call.Arguments.FirstOrDefault(argument => Expressions.AreSame(argument.Value, target)) is { } old
            ? new(call.TargetMethod.Name == "Min" ? Kind.Least : Kind.Greatest, old.Value)
            : null;

    /// <summary><c>if (value &gt; best) best = value;</c></summary>
    private static Update? OfTest(ISimpleAssignmentOperation store, IOperation statement)
    {
        var branch = statement.Parent is IBlockOperation { Operations.Length: 1 } block ? block : statement;
        if (branch.Parent is not IConditionalOperation
            { WhenFalse: null, Condition: IBinaryOperation { OperatorMethod: null } test })
        {
            return null;
        }

        var left = test.LeftOperand.WithoutImplicitConversions();
        var right = test.RightOperand.WithoutImplicitConversions();
        var value = store.Value.WithoutImplicitConversions();
        var (old, candidate, order) = Expressions.AreSame(right, store.Target)
            ? (right, left, test.OperatorKind)
            : (left, right, test.OperatorKind.Mirrored());
        if (!Expressions.AreSame(old, store.Target) || !Expressions.AreSame(candidate, value))
        {
            return null;
        }

        return order switch
        {
            BinaryOperatorKind.GreaterThan or BinaryOperatorKind.GreaterThanOrEqual => new(Kind.Greatest, old),
            BinaryOperatorKind.LessThan or BinaryOperatorKind.LessThanOrEqual => new(Kind.Least, old),
            _ => null,
        };
    }

    private static Kind? KindOf(BinaryOperatorKind operation) => operation switch
    {
        BinaryOperatorKind.Add or BinaryOperatorKind.Subtract => Kind.Sum,
        BinaryOperatorKind.Multiply => Kind.Product,
        BinaryOperatorKind.And => Kind.And,
        BinaryOperatorKind.Or => Kind.Or,
        BinaryOperatorKind.ExclusiveOr => Kind.Xor,
        _ => null,
    };

    /// <param name="OldValue">Its read of the place.</param>
    private sealed record Update(Kind Kind, IOperation OldValue);
}
