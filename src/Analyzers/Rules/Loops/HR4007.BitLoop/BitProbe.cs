namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A test of one bit of <paramref name="Subject"/>, which moves on by one bit in each iteration.</summary>
/// <param name="FromTop">Whether it starts at the highest bit, and not at the lowest.</param>
/// <param name="IsZeroOrOne">Whether the masked value is 1 for a set bit.</param>
internal sealed record BitProbe(IOperation Subject, bool FromTop, bool IsZeroOrOne)
{
    /// <summary>The probe, if the fact says that its bit is set.</summary>
    public static BitProbe? WhenSet(Fact fact, BitLoopView loop)
    {
        if (fact.Test is not IBinaryOperation { OperatorMethod: null } test
            || Read(test.LeftOperand, loop) is not { } probe)
        {
            return null;
        }

        var relation = fact.Holds ? test.OperatorKind : test.OperatorKind.Opposite();
        return (relation, test.RightOperand.IntegerConstant()) switch
        {
            (BinaryOperatorKind.NotEquals, 0) => probe,
            (BinaryOperatorKind.GreaterThan, 0) when probe.IsZeroOrOne || !probe.Subject.Type.IsSigned() => probe,
            (BinaryOperatorKind.Equals, 1) when probe.IsZeroOrOne => probe,
            _ => null,
        };
    }

    /// <summary>The probe, if the value is its bit as 0 or 1.</summary>
    public static BitProbe? OfBit(IOperation? value, BitLoopView loop)
    {
        while (value is IConversionOperation { OperatorMethod: null } cast && cast.Operand.Type.IsWhole())
        {
            value = cast.Operand;
        }

        return value is not null && Read(value, loop) is { IsZeroOrOne: true } probe ? probe : null;
    }

    private static BitProbe? Read(IOperation expression, BitLoopView loop)
    {
        if (expression.WithoutWidening() is not IBinaryOperation { OperatorMethod: null } masked)
        {
            return null;
        }

        var (left, right) = (masked.LeftOperand.WithoutWidening(), masked.RightOperand.WithoutWidening());
        return masked.OperatorKind switch
        {
            BinaryOperatorKind.And => Masked(left, right, loop) ?? Masked(right, left, loop),
            BinaryOperatorKind.Remainder when right.IntegerConstant() == 2 => Parity(left, loop),
            _ => null,
        };
    }

    /// <summary>
    /// <c>x % 2</c>. It is -1 for a negative odd number, which a loop that tests <c>x</c> leaves to its guard.
    /// </summary>
    private static BitProbe? Parity(IOperation value, BitLoopView loop)
    {
        if (loop.Shifted is not { Move: BitMove.Right } halved || !halved.Is(value))
        {
            return null;
        }

        bool testsValue = loop is { Iteration.Exit: null, Loop.Condition: IBinaryOperation test }
            && halved.Is(test.LeftOperand);
        return new(halved.ValueBeforeLoop, FromTop: false, IsZeroOrOne: !value.Type.IsSigned() || testsValue);
    }

    private static BitProbe? Masked(IOperation value, IOperation mask, BitLoopView loop)
    {
        // x & 1, or x & 0x80000000, while x is shifted
        if (loop.Shifted is { } shifted && shifted.Is(value))
        {
            return shifted.Move switch
            {
                BitMove.Right or BitMove.RightUnsigned when mask.IntegerConstant() == 1 =>
                    new(shifted.ValueBeforeLoop, FromTop: false, IsZeroOrOne: true),
                BitMove.Left when IsTopBit(mask, value) =>
                    new(shifted.ValueBeforeLoop, FromTop: true, IsZeroOrOne: false),
                _ => null,
            };
        }

        // (x >> i) & 1
        if (mask.IntegerConstant() == 1 && value is IBinaryOperation { OperatorMethod: null } moved)
        {
            return moved.OperatorKind is BinaryOperatorKind.RightShift or BinaryOperatorKind.UnsignedRightShift
                ? Indexed(moved.LeftOperand, moved.RightOperand, isZeroOrOne: true, loop)
                : null;
        }

        if (mask.Type.BitwiseSize() != value.Type.BitwiseSize())
        {
            return null;
        }

        // x & (1 << i)
        if (mask is IBinaryOperation { OperatorKind: BinaryOperatorKind.LeftShift, OperatorMethod: null } bit)
        {
            return bit.LeftOperand.IntegerConstant() == 1
                ? Indexed(value, bit.RightOperand, isZeroOrOne: false, loop)
                : null;
        }

        return WalkingMask(value, mask, loop);
    }

    /// <summary><c>x &amp; mask</c>, while the mask is shifted.</summary>
    private static BitProbe? WalkingMask(IOperation value, IOperation mask, BitLoopView loop)
    {
        if (loop.Shifted is not { Start: { } start } walking || !walking.Is(mask) || !IsSubject(value, loop))
        {
            return null;
        }

        return walking.Move switch
        {
            BitMove.Left when start.IntegerConstant() == 1 => new(value, FromTop: false, IsZeroOrOne: false),
            BitMove.Right when !mask.Type.IsSigned() && IsTopBit(start, value) =>
                new(value, FromTop: true, IsZeroOrOne: false),
            _ => null,
        };
    }

    private static BitProbe? Indexed(IOperation value, IOperation index, bool isZeroOrOne, BitLoopView loop)
    {
        if (!IsSubject(value, loop) || loop.CounterNamedBy(index) is not { Step: 1 or -1 } counter)
        {
            return null;
        }

        bool fromTop = counter.Step < 0;
        int first = fromTop ? BitLoopView.Width(value) - 1 : 0;
        return counter.Start.IntegerConstant() == first ? new(value, fromTop, isZeroOrOne) : null;
    }

    private static bool IsSubject(IOperation value, BitLoopView loop) =>
        value.Type.IsWhole() && value.Type.BitwiseSize() >= 4 && loop.IsSafeInvariant(value);

    private static bool IsTopBit(IOperation mask, IOperation value)
    {
        decimal top = 1UL << (BitLoopView.Width(value) - 1);
        decimal? constant = mask.WholeConstant();
        return value.Type.BitwiseSize() >= 4 && (constant == top || (constant == -top && value.Type.IsSigned()));
    }
}
