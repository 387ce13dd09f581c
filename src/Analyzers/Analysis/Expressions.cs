using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Compares expressions by what they bind to, so that <c>this.x</c> is <c>x</c>.</summary>
internal static class Expressions
{
    /// <summary>
    /// Whether both compute the same thing from the same places. They give the same value only if they are also
    /// <see cref="Effects.IsPure"/> and nothing <see cref="Effects.Changing(IOperation)">changes</see> them in between.
    /// </summary>
    [MethodImpl(Operations.Hot)]
    public static bool AreSame(IOperation? left, IOperation? right)
    {
        if (left is null || right is null)
        {
            return left == right;
        }

        if (left.Kind == right.Kind && left.Variable() is { } variable && !left.ConstantValue.HasValue)
        {
            return variable.IsSameAs(right.Variable());
        }

        Operations.GuardStack();
        if (!left.Type.IsSameAs(right.Type))
        {
            return false;
        }

        if (left.ConstantValue.HasValue || right.ConstantValue.HasValue)
        {
            return left.ConstantValue.HasValue == right.ConstantValue.HasValue && AreSameConstant(left.ConstantValue.Value, right.ConstantValue.Value);
        }

        return left.Kind == right.Kind && AreSameStep(left, right) && HaveSameOperands(left, right);
    }

    private static bool AreSameConstant(object? left, object? right) => (left, right) switch
    {
        (double a, double b) => BitConverter.DoubleToInt64Bits(a) == BitConverter.DoubleToInt64Bits(b),
        (float a, float b) => BitConverter.DoubleToInt64Bits(a) == BitConverter.DoubleToInt64Bits(b),
        (decimal a, decimal b) => decimal.GetBits(a).SequenceEqual(decimal.GetBits(b)),
        _ => Equals(left, right),
    };

    private static bool AreSameStep(IOperation left, IOperation right) => (left, right) switch
    {
        (IMemberReferenceOperation a, IMemberReferenceOperation b) => a.Member.IsSameAs(b.Member) && IsBase(a.Instance) == IsBase(b.Instance),
        (IInstanceReferenceOperation a, IInstanceReferenceOperation b) => a.ReferenceKind == b.ReferenceKind,
        (IInvocationOperation a, IInvocationOperation b) => a.TargetMethod.IsSameAs(b.TargetMethod) && a.IsVirtual == b.IsVirtual,
        (IArgumentOperation a, IArgumentOperation b) => a.Parameter?.Ordinal == b.Parameter?.Ordinal,
        (IConversionOperation a, IConversionOperation b) => a.OperatorMethod.IsSameAs(b.OperatorMethod) && a.IsChecked == b.IsChecked && a.IsTryCast == b.IsTryCast,
        (IBinaryOperation a, IBinaryOperation b) => a.OperatorKind == b.OperatorKind && a.OperatorMethod.IsSameAs(b.OperatorMethod) && a.IsChecked == b.IsChecked,
        (IUnaryOperation a, IUnaryOperation b) => a.OperatorKind == b.OperatorKind && a.OperatorMethod.IsSameAs(b.OperatorMethod) && a.IsChecked == b.IsChecked,
        (ITypeOfOperation a, ITypeOfOperation b) => a.TypeOperand.IsSameAs(b.TypeOperand),
        (IConditionalOperation, _) => left.Type is not null,
        (IInterpolationOperation a, IInterpolationOperation b) => a.Alignment is null == b.Alignment is null,
        (IArrayElementReferenceOperation or IImplicitIndexerReferenceOperation or ITupleOperation or IDefaultValueOperation or ICoalesceOperation
            or IInterpolatedStringOperation or IInterpolatedStringTextOperation, _) => true,
        _ => false,
    };

    private static bool IsBase(IOperation? instance) => instance?.Syntax is BaseExpressionSyntax;

    private static bool HaveSameOperands(IOperation left, IOperation right)
    {
        var others = right.ChildOperations.GetEnumerator();
        foreach (var child in left.ChildOperations)
        {
            if (!others.MoveNext() || !AreSame(child, others.Current))
            {
                return false;
            }
        }

        return !others.MoveNext();
    }
}
