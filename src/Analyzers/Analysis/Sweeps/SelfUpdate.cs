namespace Headroom.Analyzers.Analysis;

/// <summary>A built-in operator applied to a place and stored back, written as <c>x += y</c>, <c>x = x + y</c> or <c>x = y + x</c>.</summary>
internal sealed record SelfUpdate(IOperation Target, BinaryOperatorKind Kind, IOperation Operand, bool IsChecked)
{
    public static SelfUpdate? Read(IOperation? step) => step switch
    {
        ICompoundAssignmentOperation { OperatorMethod: null, IsLifted: false } compound => new(compound.Target, compound.OperatorKind, compound.Value, compound.IsChecked),
        ISimpleAssignmentOperation { IsRef: false, Value: IBinaryOperation { OperatorMethod: null, IsLifted: false } binary } set =>
            Expressions.AreSame(set.Target, binary.LeftOperand) ? new(set.Target, binary.OperatorKind, binary.RightOperand, binary.IsChecked)
            : Commutes(binary.OperatorKind) && Expressions.AreSame(set.Target, binary.RightOperand) ? new(set.Target, binary.OperatorKind, binary.LeftOperand, binary.IsChecked)
            : null,
        _ => null,
    };

    private static bool Commutes(BinaryOperatorKind kind) =>
        kind is BinaryOperatorKind.Add or BinaryOperatorKind.Multiply or BinaryOperatorKind.And or BinaryOperatorKind.Or or BinaryOperatorKind.ExclusiveOr;
}
