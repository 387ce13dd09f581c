namespace Headroom.Analyzers.Semantics;

/// <summary>
/// An operator that is applied to a place and stored back: <c>x += y</c>, <c>x = x + y</c>, <c>x = y + x</c> or
/// <c>x++</c>. The forms agree only if the target and the operand have no side effects, which the caller checks.
/// </summary>
/// <param name="Operation">The whole assignment or increment.</param>
/// <param name="Kind">The operator, which is <c>+</c> for <c>++</c> and <c>-</c> for <c>--</c>.</param>
/// <param name="Operand">The <c>y</c>. Null for <c>++</c> and <c>--</c>.</param>
internal sealed record SelfUpdate(IOperation Operation, IOperation Target, BinaryOperatorKind Kind, IOperation? Operand)
{
    /// <summary>The read of the old value: the second <c>x</c> of <c>x = x + y</c>, or else the target.</summary>
    public IOperation OldValue { get; private init; } = Target;

    public bool IsChecked { get; private init; }

    /// <summary>Whether the operator is lifted to nullable operands.</summary>
    public bool IsLifted { get; private init; }

    /// <summary>The user-defined operator, or null for one of the language's own.</summary>
    public IMethodSymbol? OperatorMethod { get; private init; }

    /// <summary>Whether this is <c>x++</c> or <c>x--</c>, whose value is the old one.</summary>
    public bool IsPostfix => Operation is IIncrementOrDecrementOperation { IsPostfix: true };

    /// <summary>Whether this is written as <c>x = x + y</c> or <c>x = y + x</c>.</summary>
    public bool IsSpelledOut => Operation is ISimpleAssignmentOperation;

    /// <summary>The integer constant that is added, such as -2 for <c>x -= 2</c>. Null for any other update.</summary>
    public long? Step => Kind switch
    {
        BinaryOperatorKind.Add => Amount,
        BinaryOperatorKind.Subtract => -Amount,
        _ => null,
    };

    private long? Amount => Operand is null ? 1 : Operand.IntegerConstant();

    /// <summary>Reads an update by one of the language's own operators, on a type that is not nullable.</summary>
    public static SelfUpdate? Read(IOperation? operation) =>
        ReadAnyOperator(operation) is { OperatorMethod: null, IsLifted: false } update ? update : null;

    /// <summary>Like <see cref="Read"/>, and also for user-defined and lifted operators.</summary>
    public static SelfUpdate? ReadAnyOperator(IOperation? operation) => operation switch
    {
        IIncrementOrDecrementOperation unit => new(unit, unit.Target, KindOf(unit), null)
        {
            IsChecked = unit.IsChecked,
            IsLifted = unit.IsLifted,
            OperatorMethod = unit.OperatorMethod,
        },
        ICompoundAssignmentOperation compound => new(compound, compound.Target, compound.OperatorKind, compound.Value)
        {
            IsChecked = compound.IsChecked,
            IsLifted = compound.IsLifted,
            OperatorMethod = compound.OperatorMethod,
        },
        ISimpleAssignmentOperation { IsRef: false, Value: IBinaryOperation binary } store => SpelledOut(store, binary),
        _ => null,
    };

    private static SelfUpdate? SpelledOut(ISimpleAssignmentOperation store, IBinaryOperation binary)
    {
        bool isLeft = Expressions.AreSame(store.Target, binary.LeftOperand);
        if (!isLeft && !(Commutes(binary) && Expressions.AreSame(store.Target, binary.RightOperand)))
        {
            return null;
        }

        return new(store, store.Target, binary.OperatorKind, isLeft ? binary.RightOperand : binary.LeftOperand)
        {
            OldValue = isLeft ? binary.LeftOperand : binary.RightOperand,
            IsChecked = binary.IsChecked,
            IsLifted = binary.IsLifted,
            OperatorMethod = binary.OperatorMethod,
        };
    }

    private static BinaryOperatorKind KindOf(IIncrementOrDecrementOperation unit) =>
        unit.Kind == OperationKind.Increment ? BinaryOperatorKind.Add : BinaryOperatorKind.Subtract;

    /// <summary>Strings, delegates and user-defined operators may depend on the order of their operands.</summary>
    private static bool Commutes(IBinaryOperation binary) =>
        binary is { OperatorMethod: null, Type.IsReferenceType: false }
        && binary.OperatorKind is BinaryOperatorKind.Add or BinaryOperatorKind.Multiply
            or BinaryOperatorKind.And or BinaryOperatorKind.Or or BinaryOperatorKind.ExclusiveOr;
}
