namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Matches a loop that tests one bit after another, and counts the set ones or ends at the first.</summary>
internal static class ProbingLoops
{
    private static readonly BitTest NotZero = new(BinaryOperatorKind.NotEquals, 0);

    public static BitLoop? Match(BitLoopView loop)
    {
        if (Read(loop) is not var (probe, limit) || probe.Subject.Type.BitwiseSize() < 4)
        {
            return null;
        }

        bool seesAllBits = limit is not null && CoversAllBits(limit, loop, probe);
        var entry = limit is null ? NotZero : TestOfSubject(limit, loop, probe);
        if ((!seesAllBits && entry is null) || !CanDropShifts(loop, probe, seesAllBits))
        {
            return null;
        }

        if (loop.Tally is { } tally)
        {
            return seesAllBits ? Counting(loop, tally.Place, probe) : null;
        }

        var iterations = new BitCount(probe.FromTop ? BitCount.LeadingZeroCount : BitCount.TrailingZeroCount);
        if (loop.Iteration.Exit is { Statements.IsEmpty: false } exit)
        {
            return seesAllBits ? Reporting(loop, exit, probe, iterations) : null;
        }

        var results = loop.CounterResults(iterations);
        if (loop.Shifted is { IsLive: true } shifted)
        {
            results = results.Append(new(shifted.Place, OperatorOf(shifted.Move), iterations));
        }

        return new(loop, iterations.Method, probe.Subject, [.. results])
        {
            Guard = seesAllBits ? [] : [entry!],
            KeepsLoop = limit is null,
        };
    }

    /// <summary>The loop's one test of a bit, and the one other part of its condition if it has any.</summary>
    private static (BitProbe Probe, IOperation? Limit)? Read(BitLoopView loop)
    {
        var ways = loop.Loop.Tests
            .Where(test => test.ConstantValue.Value is not true)
            .Select(test => new Fact(test, false))
            .ToList();
        if (loop.Iteration.Exit is { } exit)
        {
            if (BitProbe.WhenSet(exit.When, loop) is null)
            {
                return null;
            }

            ways.Add(exit.When);
        }

        // Every test must see the variables as the iteration found them.
        if (!ways.TrueForAll(way =>
            loop.Variables.All(variable => loop.Loop.Precedes(way.Test, variable.Update.Operation))))
        {
            return null;
        }

        var probes = ways
            .Select(way => BitProbe.WhenSet(way, loop))
            .Append(loop.Tally?.Probe)
            .OfType<BitProbe>()
            .ToList();
        var limits = ways.FindAll(way => BitProbe.WhenSet(way, loop) is null);
        return probes.Count == 1 && limits.Count <= 1 ? (probes[0], limits.FirstOrDefault()?.Test) : null;
    }

    private static bool CanDropShifts(BitLoopView loop, BitProbe probe, bool seesAllBits)
    {
        if (loop.Shifted is not { } shifted)
        {
            return true;
        }

        // A checked doubling throws where a shift loses the bit.
        if (shifted is { Move: BitMove.Left, Update: { Kind: not BinaryOperatorKind.LeftShift, IsChecked: true } })
        {
            return false;
        }

        // One shift can stand for all only if it is of the subject, and by less than its width.
        return !shifted.IsLive || (!seesAllBits && shifted.ValueBeforeLoop == probe.Subject);
    }

    private static BitLoop? Counting(BitLoopView loop, IOperation tally, BitProbe probe)
    {
        // Halving a negative odd number is no shift.
        bool dividesSigned = loop.Shifted is { Update.Kind: BinaryOperatorKind.Divide }
            && probe.Subject.Type.IsSigned();
        return dividesSigned || loop.Variables.Any(variable => variable.IsLive)
            ? null
            : new(loop, BitCount.PopCount, probe.Subject, [new(tally, "+", new(BitCount.PopCount))]);
    }

    /// <summary>A loop that returns or stores its counter at the first set bit.</summary>
    private static BitLoop? Reporting(BitLoopView loop, EarlyExit exit, BitProbe probe, BitCount iterations)
    {
        if (exit.Statements.Length != 1 || loop.Variables.Any(variable => variable.IsLive))
        {
            return null;
        }

        var use = exit.Statements[0] switch
        {
            IReturnOperation { Kind: OperationKind.Return } leave => leave.ReturnedValue,
            IExpressionStatementOperation { Operation: ISimpleAssignmentOperation { Target: var target } store }
                when target.IsSimplePlace() && !loop.Variables.Any(variable => variable.Is(target)) => store.Value,
            _ => null,
        };
        if (use is null || loop.CounterNamedBy(use) is not { Type.SpecialType: SpecialType.System_Int32 } counter)
        {
            return null;
        }

        if (counter.Start.IntegerConstant() is not { } start || counter.Start!.HasNamedConstant())
        {
            return null;
        }

        return new(loop, iterations.Method, probe.Subject, [])
        {
            Guard = [NotZero],
            Exit = new(exit.Statements[0], use, iterations.Times(counter.Step) with { Offset = start }),
        };
    }

    private static string OperatorOf(BitMove move) => move switch
    {
        BitMove.Left => "<<",
        BitMove.RightUnsigned => ">>>",
        _ => ">>",
    };

    /// <summary>Reads a limit such as <c>x != 0</c>, which cannot fail once it has held.</summary>
    private static BitTest? TestOfSubject(IOperation limit, BitLoopView loop, BitProbe probe)
    {
        if (loop.Shifted is not { } shifted || shifted.ValueBeforeLoop != probe.Subject)
        {
            return null;
        }

        // A signed value that is shifted to the left turns negative before its top bit is tested.
        return RelationToZero(limit, shifted) switch
        {
            BinaryOperatorKind.NotEquals => NotZero,
            BinaryOperatorKind.GreaterThan when !probe.FromTop || !shifted.Type.IsSigned() =>
                new(BinaryOperatorKind.GreaterThan, 0),
            _ => null,
        };
    }

    private static BinaryOperatorKind? RelationToZero(IOperation limit, BitVariable variable) =>
        limit is IBinaryOperation { OperatorMethod: null } test
            && variable.Is(test.LeftOperand)
            && test.RightOperand.IntegerConstant() == 0
            ? test.OperatorKind
            : null;

    /// <summary>Whether the limit lets the loop run exactly once for each bit.</summary>
    private static bool CoversAllBits(IOperation limit, BitLoopView loop, BitProbe probe)
    {
        int width = BitLoopView.Width(probe.Subject);
        if (ExitTest.Read(limit, loop.Loop) is { Stride: 1 or -1 } test && test.Index.Is(test.Moving))
        {
            return (test.Index.Start.IntegerConstant(), test.Bound.IntegerConstant()) is ({ } first, { } bound)
                && test.TripCount(first, bound).Value == width;
        }

        // A mask of one bit that walks from one end until it drops off the other.
        if (loop.Shifted is not { } mask
            || mask.ValueBeforeLoop == probe.Subject
            || 8 * mask.Type.BitwiseSize() != width)
        {
            return false;
        }

        decimal? start = mask.Start?.WholeConstant();
        return (mask.Move, RelationToZero(limit, mask)) switch
        {
            (BitMove.Left, BinaryOperatorKind.NotEquals) => start == 1,
            (BitMove.Left, BinaryOperatorKind.GreaterThan) => start == 1 && !mask.Type.IsSigned(),
            (BitMove.Right, BinaryOperatorKind.NotEquals or BinaryOperatorKind.GreaterThan) =>
                start == 1UL << (width - 1),
            _ => false,
        };
    }
}
