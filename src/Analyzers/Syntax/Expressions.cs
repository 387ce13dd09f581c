namespace Headroom.Analyzers.Syntax;

/// <summary>Compares expressions by what they bind to, so that <c>this.x</c> is <c>x</c>.</summary>
internal static class Expressions
{
    /// <summary>
    /// Whether both compute the same thing from the same places. They give the same value only if they also have no
    /// effects and nothing changes those places in between.
    /// </summary>
    public static bool AreSame(IOperation? left, IOperation? right)
    {
        Operations.GuardStack();
        if (left is null || right is null)
        {
            return left == right;
        }

        if (left.ConstantValue.HasValue || right.ConstantValue.HasValue)
        {
            return left.Type.IsSameAs(right.Type) && AreSameConstant(left.ConstantValue, right.ConstantValue);
        }

        if (left.Variable() is { } variable)
        {
            return variable.IsSameAs(right.Variable());
        }

        return left.Kind == right.Kind && AreSameStep(left, right) && HaveSameOperands(left, right);
    }

    /// <summary>0.0 is not -0.0, and 1.0m is not 1.00m.</summary>
    private static bool AreSameConstant(Optional<object?> left, Optional<object?> right) =>
        left.HasValue == right.HasValue && (left.Value, right.Value) switch
        {
            (double a, double b) => BitConverter.DoubleToInt64Bits(a) == BitConverter.DoubleToInt64Bits(b),
            (float a, float b) => BitConverter.DoubleToInt64Bits(a) == BitConverter.DoubleToInt64Bits(b),
            (decimal a, decimal b) => decimal.GetBits(a).SequenceEqual(decimal.GetBits(b)),
            var (a, b) => Equals(a, b),
        };

    private static bool AreSameStep(IOperation left, IOperation right) =>
        left.Type.IsSameAs(right.Type) && left.Callee().IsSameAs(right.Callee()) && (left, right) switch
        {
            (IMemberReferenceOperation a, IMemberReferenceOperation b) => IsBase(a.Instance) == IsBase(b.Instance),
            (IInstanceReferenceOperation a, IInstanceReferenceOperation b) => a.ReferenceKind == b.ReferenceKind,
            (IInvocationOperation a, IInvocationOperation b) => a.IsVirtual == b.IsVirtual,
            (IArgumentOperation a, IArgumentOperation b) => a.Parameter?.Ordinal == b.Parameter?.Ordinal,
            (IConversionOperation a, IConversionOperation b) =>
                (a.IsChecked, a.IsTryCast) == (b.IsChecked, b.IsTryCast),
            (IBinaryOperation a, IBinaryOperation b) => (a.OperatorKind, a.IsChecked) == (b.OperatorKind, b.IsChecked),
            (IUnaryOperation a, IUnaryOperation b) => (a.OperatorKind, a.IsChecked) == (b.OperatorKind, b.IsChecked),
            (ITypeOfOperation a, ITypeOfOperation b) => a.TypeOperand.IsSameAs(b.TypeOperand),
            (IInterpolationOperation a, IInterpolationOperation b) => a.Alignment is null == b.Alignment is null,
            (IConditionalOperation, _) => left.Type is not null,
            (IArrayElementReferenceOperation or IImplicitIndexerReferenceOperation or ITupleOperation, _) => true,
            (IInterpolatedStringOperation or IInterpolatedStringTextOperation, _) => true,
            (IDefaultValueOperation or ICoalesceOperation, _) => true,
            _ => false,
        };

    private static bool IsBase(IOperation? instance) => instance?.Syntax is BaseExpressionSyntax;

    private static bool HaveSameOperands(IOperation left, IOperation right) =>
        left.ChildOperations.Count == right.ChildOperations.Count
        && left.ChildOperations.Zip(right.ChildOperations, AreSame).All(isSame => isSame);
}
