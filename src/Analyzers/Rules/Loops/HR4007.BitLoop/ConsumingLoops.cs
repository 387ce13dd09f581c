namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Matches a loop that takes bits off a value until it is zero, or below a power of two.</summary>
internal static class ConsumingLoops
{
    public static BitLoop? Match(BitLoopView loop)
    {
        if (loop is not { Iteration.Exit: null, Shifted: { Move: not BitMove.Left } value }
            || loop.Loop.Condition is not IBinaryOperation { OperatorMethod: null } test)
        {
            return null;
        }

        bool movesFirst = test.LeftOperand.WithoutWidening() == value.Update.Operation;
        if (!(movesFirst || value.Is(test.LeftOperand)) || BitsLeft(test) is not { } bitsLeft)
        {
            return null;
        }

        if (!HasClosedForm(loop, value, bitsLeft, movesFirst))
        {
            return null;
        }

        var subject = value.ValueBeforeLoop;
        bool testsZero = test.OperatorKind == BinaryOperatorKind.NotEquals;
        bool mayBeNegative = !(testsZero && TreatsSignAsBit(loop, value))
            && KnownValues.Of(subject, loop.Loop.Operation).Least < 0;
        bool needsEntry = mayBeNegative || bitsLeft > 1 || (bitsLeft == 1 && value.IsLive);
        var iterations = value.Move switch
        {
            BitMove.ClearLowest => new BitCount(BitCount.PopCount),
            _ when movesFirst => new(BitCount.Log2),
            _ when needsEntry || bitsLeft == 1 => new(BitCount.Log2, 1 - bitsLeft),
            _ => new(BitCount.LeadingZeroCount, BitLoopView.Width(subject), -1),
        };

        var results = loop.CounterResults(iterations).ToList();
        if (loop.Tally is { } tally)
        {
            results.Insert(0, new(tally.Place, "+", new(BitCount.PopCount)));
        }

        if (results.Count == 0 && bitsLeft == 0)
        {
            return null;
        }

        string method = (results.FirstOrDefault()?.Value ?? iterations).Method;
        if (value.IsLive)
        {
            results.Add(bitsLeft == 0 ? new(value.Place, "", null) : new(value.Place, ">>", iterations));
        }

        var kind = testsZero ? BinaryOperatorKind.GreaterThan : test.OperatorKind;
        return new(loop, method, subject, [.. results])
        {
            Guard = needsEntry ? [new(kind, test.RightOperand.WholeConstant()!.Value)] : [],
            KeepsLoop = mayBeNegative && testsZero,
        };
    }

    /// <summary>
    /// How many bits the value may have once the test fails: 0 for <c>x != 0</c>, 3 for <c>x &gt;= 8</c>.
    /// </summary>
    private static int? BitsLeft(IBinaryOperation test)
    {
        // The result would depend on the constant's number.
        decimal? bound = test.RightOperand.HasNamedConstant() ? null : test.RightOperand.WholeConstant();
        decimal? least = test.OperatorKind switch
        {
            BinaryOperatorKind.NotEquals when bound == 0 => 1,
            BinaryOperatorKind.GreaterThan => bound + 1,
            BinaryOperatorKind.GreaterThanOrEqual => bound,
            _ => null,
        };
        return Enumerable.Range(0, 63).Cast<int?>().FirstOrDefault(bits => least == 1L << bits);
    }

    private static bool HasClosedForm(BitLoopView loop, BitVariable value, int bitsLeft, bool movesFirst)
    {
        // A small signed type gains sign bits when it is widened for each step.
        if (value.Type.IsSigned() && value.Type.BitwiseSize() < 4)
        {
            return false;
        }

        // A count of set bits must see them all.
        bool countsSetBits = loop.Tally is not null || value.Move == BitMove.ClearLowest;
        if (countsSetBits && (bitsLeft > 0 || movesFirst))
        {
            return false;
        }

        if (loop.Tally is { } tally && tally.Probe.Subject != value.ValueBeforeLoop)
        {
            return false;
        }

        // A test that shifts also shifts a negative value, which a guard would skip.
        bool showsShiftedSign = value.Type.IsSigned() && (value.IsLive || value.Move == BitMove.RightUnsigned);
        return !movesFirst || (bitsLeft == 0 && !showsShiftedSign);
    }

    private static bool TreatsSignAsBit(BitLoopView loop, BitVariable value) =>
        value.Move == BitMove.RightUnsigned || (value.Move == BitMove.ClearLowest && !loop.IsChecked);
}
