namespace Headroom.Analyzers.Semantics;

internal enum ExitTestKind
{
    /// <summary><c>i &lt; n</c> counting up, or <c>i &gt; n</c> counting down.</summary>
    Exclusive,

    /// <summary><c>i &lt;= n</c> counting up, or <c>i &gt;= n</c> counting down.</summary>
    Inclusive,

    /// <summary><c>i != n</c> with a stride of one. An index that starts beyond the bound runs on.</summary>
    NotEqual,
}

/// <summary>A comparison in a loop's condition, one operand of which moves towards the other.</summary>
/// <param name="Moving">
/// The operand that moves, on whichever side it is written: <c>i</c>, <c>i + 1</c>, <c>n--</c>.
/// </param>
/// <param name="Index">The one induction variable that <paramref name="Moving"/> reads.</param>
/// <param name="Stride">How much <paramref name="Moving"/> grows in an iteration.</param>
/// <param name="Bound">The other operand. It need not be loop-invariant.</param>
internal sealed record ExitTest(
    IBinaryOperation Comparison,
    IOperation Moving,
    InductionVariable Index,
    long Stride,
    ExitTestKind Kind,
    IOperation Bound)
{
    /// <summary>The operator as it would read with <see cref="Moving"/> on the left.</summary>
    public BinaryOperatorKind Operator =>
        Moving == Comparison.LeftOperand ? Comparison.OperatorKind : Comparison.OperatorKind.Mirrored();

    /// <summary>
    /// Null if the test has another shape. Of two operands that approach each other, the rising one moves.
    /// </summary>
    public static ExitTest? Read(IOperation test, Loop loop)
    {
        if (test is not IBinaryOperation { OperatorMethod: null, IsLifted: false } comparison)
        {
            return null;
        }

        var left = Read(comparison, comparison.LeftOperand, comparison.RightOperand, side: 1, loop);
        var right = Read(comparison, comparison.RightOperand, comparison.LeftOperand, side: -1, loop);
        return left is null || (left.Stride < 0 && right?.Stride > 0) ? right : left;
    }

    /// <summary>
    /// For a stride of one, how often the test holds if <see cref="Moving"/> is <paramref name="first"/> at first.
    /// Zero or less means never, except that a <c>!=</c> test then runs on.
    /// </summary>
    public AffineExpression TripCount(AffineExpression first, AffineExpression bound) =>
        ((bound - first) * Math.Sign(Stride)) + (Kind == ExitTestKind.Inclusive ? 1 : 0);

    private static ExitTest? Read(IBinaryOperation comparison, IOperation moving, IOperation bound, int side, Loop loop)
    {
        if (loop.Read(moving) is not { } sum)
        {
            return null;
        }

        var indexes = loop.InductionVariables.Where(variable => sum.FactorOf(variable.Self) != 0).ToList();
        long stride = loop.StrideOf(sum);
        return indexes.Count == 1 && KindOf(comparison.OperatorKind, stride * side) is { } kind
            ? new(comparison, moving, indexes[0], stride, kind, bound)
            : null;
    }

    /// <param name="leftGain">How much the left operand gains on the right one in an iteration.</param>
    private static ExitTestKind? KindOf(BinaryOperatorKind comparison, long leftGain) => (comparison, leftGain) switch
    {
        (BinaryOperatorKind.LessThan, > 0) or (BinaryOperatorKind.GreaterThan, < 0) => ExitTestKind.Exclusive,
        (BinaryOperatorKind.LessThanOrEqual, > 0) => ExitTestKind.Inclusive,
        (BinaryOperatorKind.GreaterThanOrEqual, < 0) => ExitTestKind.Inclusive,
        (BinaryOperatorKind.NotEquals, 1 or -1) => ExitTestKind.NotEqual,
        _ => null,
    };
}
