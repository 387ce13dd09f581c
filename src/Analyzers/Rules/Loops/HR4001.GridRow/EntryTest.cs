namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A loop's first test as it reads before the loop: <c>Left Operator Right</c>.</summary>
/// <param name="Right">Null if <see cref="Number"/> stands there.</param>
internal sealed record EntryTest(IOperation Left, BinaryOperatorKind Operator, IOperation? Right)
{
    public long Number { get; private init; }

    /// <summary>
    /// For a loop with a <see cref="LoopHeaders.IsQuiet">quiet header</see>. Null if it is always entered.
    /// </summary>
    public static EntryTest? Of(Loop loop)
    {
        var test = loop.Test!;
        if (IsAlwaysEntered(loop, test))
        {
            return null;
        }

        var start = test.Index.ValueBeforeLoop;
        var entry = start.ConstantValue.HasValue
            ? new EntryTest(test.Bound, test.Operator.Mirrored(), start)
            : new EntryTest(start, test.Operator, test.Bound);
        return entry.Left == LoopHeaders.BoundToHoist(loop) ? entry : entry.Simplified(loop);
    }

    private static bool IsAlwaysEntered(Loop loop, ExitTest test)
    {
        var start = test.Index.ValueBeforeLoop;
        if (test.Kind == ExitTestKind.NotEqual || loop.TripCount is not { } count)
        {
            return false;
        }

        // Without the test, the span would be made before the header has had its chance to throw.
        if (!Failures.IsSafeAt(start, loop.Operation) || !Failures.IsSafeAt(test.Bound, loop.Operation))
        {
            return false;
        }

        var ranges = loop.RangesOnEntry();
        return ranges.IsAtMost(1, count)
            && ranges.Fits(AffineExpression.Of(test.Bound)!)
            && ranges.Fits(test.Index.First);
    }

    private static long? Literal(IOperation? value) => value is ILiteralOperation ? value.IntegerConstant() : null;

    /// <summary><c>length - 1 &gt;= 0</c> becomes <c>length &gt; 0</c>, if the subtraction cannot wrap.</summary>
    private EntryTest Simplified(Loop loop)
    {
        if (Left is not IBinaryOperation { OperatorKind: BinaryOperatorKind.Add or BinaryOperatorKind.Subtract } sum
            || Literal(sum.RightOperand) is not { } addend
            || Literal(Right) is not { } limit)
        {
            return this;
        }

        long number = sum.OperatorKind == BinaryOperatorKind.Add ? limit - addend : limit + addend;
        if (AffineExpression.Of(sum.LeftOperand) is not { } rest || AffineExpression.Of(sum) is not { } whole)
        {
            return this;
        }

        var ranges = loop.RangesOnEntry();
        if (!ranges.Fits(rest) || !ranges.Fits(whole) || !ranges.Fits(number))
        {
            return this;
        }

        return Operator == BinaryOperatorKind.GreaterThanOrEqual && number == 1
            ? new(sum.LeftOperand, BinaryOperatorKind.GreaterThan, Right: null)
            : new(sum.LeftOperand, Operator, Right: null) { Number = number };
    }
}
