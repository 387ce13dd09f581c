namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Recognises a variable that a nest only accumulates into, by an operation whose order cannot be seen.</summary>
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

    /// <param name="uses">Everything in the body that may touch the variable.</param>
    /// <returns>Whether it has the shape of a reduction, and if so what may still show its order.</returns>
    public static (bool IsReduction, string? Doubt) Judge(Nest nest, Access write, List<Access> uses)
    {
        var updates = uses.Where(use => Places.MayBeWritten(use.Operation)).Select(use => Read(use.Operation)).ToList();
        if (updates.Count == 0 || updates.Exists(update => update is null || update.Kind != updates[0]!.Kind)
            || !uses.TrueForAll(use => Expressions.AreSame(use.Operation, write.Operation) && updates.Exists(update => update!.Uses.Contains(use.Operation)))
            || !write.Operation.ChildOperations.All(nest.Outer.IsFixed))
        {
            return (false, null);
        }

        var (kind, type) = (updates[0]!.Kind, write.Operation.Type);
        if (kind == Kind.Flag)
        {
            return (updates.TrueForAll(update => Expressions.AreSame(ValueOf(update!.Uses[0]), ValueOf(updates[0]!.Uses[0]))), null);
        }

        if (type.IsInteger() || type?.SpecialType is SpecialType.System_Boolean or SpecialType.System_Char)
        {
            bool isChecked = uses.Exists(use => nest.Body.Throwers.Contains(use.Operation.Parent!) && use.Operation.Parent is not IInvocationOperation);
            return (true, isChecked ? $"the checked arithmetic on {write.Operation.Quote()} may overflow in only one order" : null);
        }

        return (type.IsFloatingPoint() || type?.SpecialType == SpecialType.System_Decimal || type.Is("System.Numerics.Complex"),
            kind is Kind.Sum or Kind.Product ? $"{write.Operation.Quote()} would be rounded differently" : $"{write.Operation.Quote()} may end as another of two equal values, such as -0 for 0");
    }

    private static IOperation ValueOf(IOperation target) => ((IAssignmentOperation)target.Parent!).Value;

    /// <summary>The update that stores to <paramref name="target"/>.</summary>
    private static Update? Read(IOperation target)
    {
        bool IsSelf(IOperation operand) => Expressions.AreSame(operand, target);

        // An integer that takes a fractional operand is rounded at each step.
        bool IsWhole(IOperation operand) => !target.Type.IsInteger() || operand.Type.IsInteger();
        if (target.Parent is not { Parent: IExpressionStatementOperation statement } update)
        {
            return null;
        }

        return update switch
        {
            IIncrementOrDecrementOperation => new(Kind.Sum, [target]),
            ICompoundAssignmentOperation compound when KindOf(compound.OperatorKind) is { } kind && IsWhole(compound.Value) => new(kind, [target]),
            ISimpleAssignmentOperation { Value.ConstantValue.HasValue: true } => new(Kind.Flag, [target]),
            ISimpleAssignmentOperation { Value: IBinaryOperation binary } when KindOf(binary.OperatorKind) is { } kind && IsSelf(binary.LeftOperand) => new(kind, [target, binary.LeftOperand]),
            ISimpleAssignmentOperation { Value: IInvocationOperation { TargetMethod: { Name: "Min" or "Max" } method } call }
                when method.ContainingType.Is("System.Math") && call.Arguments.Select(argument => argument.Value).FirstOrDefault(IsSelf) is { } self =>
                new(method.Name == "Min" ? Kind.Least : Kind.Greatest, [target, self]),
            ISimpleAssignmentOperation store => Extreme(store, statement),
            _ => null,
        };
    }

    /// <summary><c>if (value &gt; best) best = value;</c></summary>
    private static Update? Extreme(ISimpleAssignmentOperation store, IOperation statement)
    {
        if ((statement.Parent is IBlockOperation { Operations.Length: 1 } block ? block : statement).Parent
            is not IConditionalOperation { WhenFalse: null, Condition: IBinaryOperation { OperatorMethod: null } test })
        {
            return null;
        }

        var (left, right) = (test.LeftOperand.WithoutImplicitConversions(), test.RightOperand.WithoutImplicitConversions());
        var (high, low) = test.OperatorKind switch
        {
            BinaryOperatorKind.GreaterThan or BinaryOperatorKind.GreaterThanOrEqual => (left, right),
            BinaryOperatorKind.LessThan or BinaryOperatorKind.LessThanOrEqual => (right, left),
            _ => (null, null),
        };
        var value = store.Value.WithoutImplicitConversions();
        return Expressions.AreSame(low, store.Target) && Expressions.AreSame(high, value) ? new(Kind.Greatest, [store.Target, low!])
            : Expressions.AreSame(high, store.Target) && Expressions.AreSame(low, value) ? new(Kind.Least, [store.Target, high!])
            : null;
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

    /// <param name="Uses">Its uses of the variable, the target first.</param>
    private sealed record Update(Kind Kind, IOperation[] Uses);
}
