namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// Matches a loop that doubles a power of two until it reaches a value. For the largest it never ends.
/// </summary>
internal static class DoublingLoops
{
    public static BitLoop? Match(BitLoopView loop)
    {
        if (loop is not { Iteration.Exit: null, Tally: null }
            || loop.Loop.Condition is not IBinaryOperation { OperatorMethod: null } test
            || test.OperatorKind is not (BinaryOperatorKind.LessThan or BinaryOperatorKind.GreaterThan))
        {
            return null;
        }

        var (power, subject) = test.OperatorKind == BinaryOperatorKind.LessThan
            ? (test.LeftOperand, test.RightOperand)
            : (test.RightOperand, test.LeftOperand);
        if (power.Type.BitwiseSize() < 4 || !loop.IsSafeInvariant(subject))
        {
            return null;
        }

        var first = FirstValue(power, loop);
        if (first.IntegerConstant() is not (> 0 and { } start) || (start & (start - 1)) != 0)
        {
            return null;
        }

        int startBits = Enumerable.Range(0, 63).First(bits => start == 1L << bits);
        var results = loop.CounterResults(new(BitCount.Log2, 1 - startBits, OfPredecessor: true)).ToList();

        // The number of doublings would depend on the constant's number.
        if (results.Count > 0 && first!.HasNamedConstant())
        {
            return null;
        }

        bool keepsPower = loop.Shifted is { IsLive: true };
        if (keepsPower)
        {
            results.Add(new(loop.Shifted!.Place, "", new(BitCount.NextPowerOf2)));
        }

        var isEntered = new BitTest(BinaryOperatorKind.GreaterThan, start, first!.HasNamedConstant() ? first : null);
        var cannotOverflow = new BitTest(BinaryOperatorKind.LessThanOrEqual, (power.Type!.Limits().Most + 1) / 2);
        return new(loop, keepsPower ? BitCount.NextPowerOf2 : BitCount.Log2, subject, [.. results])
        {
            Guard = [isEntered, cannotOverflow],
            KeepsLoop = !KnownValues.Of(subject, loop.Loop.Operation).Implies(cannotOverflow),
        };
    }

    /// <summary>
    /// What a doubled variable starts as, or the 1 of <c>1 &lt;&lt; n</c> where <c>n</c> counts from 0.
    /// </summary>
    private static IOperation? FirstValue(IOperation power, BitLoopView loop)
    {
        if (loop.Shifted is { } doubled)
        {
            return doubled.Move == BitMove.Left && Expressions.AreSame(power, doubled.Place) ? doubled.Start : null;
        }

        if (power is not IBinaryOperation { OperatorKind: BinaryOperatorKind.LeftShift, OperatorMethod: null } shift)
        {
            return null;
        }

        bool countsFromZero = loop.CounterNamedBy(shift.RightOperand) is { Step: 1 } counter
            && counter.Start.IntegerConstant() == 0;
        return countsFromZero && shift.LeftOperand.IntegerConstant() == 1 ? shift.LeftOperand : null;
    }
}
