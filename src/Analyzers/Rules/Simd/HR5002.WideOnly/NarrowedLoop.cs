namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Checks that a vector loop and its narrow copy both move on by the blocks that they process, and stop by one rule.
/// </summary>
internal sealed class NarrowedLoop(Loop loop, WidePart part, IndexReadings readings)
{
    private const int Block = WidePart.NarrowBytes;
    private const int MostUnrolledBlocks = 64;

    private readonly LoopSteps _wide = new(loop, readings.Wide);
    private readonly LoopSteps _narrow = new(loop, readings.Narrow);
    private readonly List<VectorAccess> _accesses = part.Accesses.FindAll(access => access.Loop == loop);

    private enum TestKind
    {
        /// <summary>The steps of the loop do not change it.</summary>
        Unrelated,

        /// <summary>It ends both loops at the right place.</summary>
        Bound,
        DependsOnWidth,
    }

    /// <summary>The first operation that does not fit, or null.</summary>
    public IOperation? Fault()
    {
        long blocks = Math.Abs(_narrow.Advance(Narrow(_accesses[0])) ?? 0) / Block;
        return _accesses.Find(access => !WalksBlocks(access, blocks))?.Operation
            ?? loop.Operation.First(CountsIterations)
            ?? FaultyCondition();
    }

    private Position Wide(VectorAccess access) => access.Address(readings.Wide);

    private Position Narrow(VectorAccess access) => access.Address(readings.Narrow);

    /// <param name="blocks">How many blocks each iteration covers.</param>
    private bool WalksBlocks(VectorAccess access, long blocks)
    {
        var (wide, narrow) = (Wide(access), Narrow(access));
        if (blocks == 0 || _narrow.Advance(narrow) is not { } advance || Math.Abs(advance) != blocks * Block)
        {
            return false;
        }

        if (_wide.Advance(wide) != advance * part.Ratio)
        {
            return false;
        }

        bool offsetScales = wide.Constant == narrow.Constant * part.Ratio;
        if (blocks > 1)
        {
            return offsetScales && CoversEachBlock(narrow, blocks) && StaysInItsBlock(access);
        }

        // A loop that runs backwards takes the block before its index. A small offset reads a neighbour.
        bool takesBlockBefore = offsetScales && narrow.Constant == -Block && advance < 0;
        return takesBlockBefore || (wide.Constant == narrow.Constant && Math.Abs(narrow.Constant) < Block);
    }

    /// <summary>Whether an unrolled loop touches that many blocks of a buffer in a row, and nothing else.</summary>
    private bool CoversEachBlock(Position address, long blocks)
    {
        var offsets = _accesses.Select(Narrow).Where(address.DiffersByConstantFrom).Select(other => other.Constant);
        var starts = Enumerable.Range(0, (int)Math.Min(blocks, MostUnrolledBlocks))
            .Select(block => (long)block * Block);
        return new HashSet<long>(offsets).SetEquals(starts);
    }

    /// <summary>Whether what a store writes comes only from loads at the same offset.</summary>
    private bool StaysInItsBlock(VectorAccess access) =>
        LoadsBehind(access.Stored).All(load => load is not null && Narrow(load).Constant == Narrow(access).Constant);

    /// <summary>The loads that a vector is computed from, with null for a value that cannot be traced.</summary>
    private IEnumerable<VectorAccess?> LoadsBehind(IOperation? vector)
    {
        Operations.GuardStack();
        return vector.DescendantsAndSelf().SelectMany(LoadsAt).Distinct();
    }

    private IEnumerable<VectorAccess?> LoadsAt(IOperation value)
    {
        if (_accesses.Find(access => access.Operation == value) is { } load)
        {
            return [load];
        }

        if (value is not ILocalReferenceOperation { Local: var local } || !local.Type.IsWideVector())
        {
            return [];
        }

        return Body.Of(value).OnlyValue(local) switch
        {
            null => [null],
            var definition => definition.IsWithin(loop.Operation) ? LoadsBehind(definition) : [],
        };
    }

    /// <summary>
    /// The narrow loop takes more iterations, which must not be counted for anything but its own end.
    /// </summary>
    private bool CountsIterations(IOperation step)
    {
        if (SelfUpdate.Read(step) is not { } update || !update.Target.Type.IsInteger())
        {
            return false;
        }

        if (step.Nearest(OperationKind.Loop) != loop.Operation || _wide.StepOf(step) is not { } amount)
        {
            return false;
        }

        bool isTested = loop.Condition?.HasBelow(use => Expressions.AreSame(use, update.Target)) == true;
        return amount == _narrow.StepOf(step) && !isTested;
    }

    private IOperation? FaultyCondition()
    {
        if (loop.Condition is not { } condition)
        {
            return loop.Operation;
        }

        var kinds = BooleanChains.Leaves(condition).Select(KindOf).ToList();
        return kinds.Contains(TestKind.Bound) && !kinds.Contains(TestKind.DependsOnWidth) ? null : condition;
    }

    private TestKind KindOf(IOperation test)
    {
        List<IOperation> sides = test switch
        {
            IBinaryOperation comparison => [comparison.LeftOperand, comparison.RightOperand],
            IInvocationOperation { TargetMethod.Name: "IsAddressLessThan" or "IsAddressGreaterThan" } call =>
                call.OperandsInOrder(),
            _ => [],
        };
        if (sides.Count != 2 || sides[0].Type.IsVector())
        {
            return TestKind.Unrelated;
        }

        Position Gap(PositionReader reader) => test is IInvocationOperation
            ? reader.Address(sides[0]) - reader.Address(sides[1])
            : reader.Number(sides[0]) - reader.Number(sides[1]);
        var (wideGap, narrowGap) = (Gap(readings.Wide), Gap(readings.Narrow));
        long shrinkage = Math.Abs(wideGap.Constant - narrowGap.Constant);
        return (_wide.Advance(wideGap), _narrow.Advance(narrowGap)) switch
        {
            (0, 0) => TestKind.Unrelated,

            // An index that counts blocks needs a bound that counts them too.
            ({ } wide, { } narrow) when wide == narrow =>
                BoundIf(shrinkage == 0 && sides.Exists(readings.CountsBlocks)),

            // The room that is left for one iteration shrinks with it. A constant that stands alone is a fixed length.
            ({ } wide, { } narrow) when wide == narrow * part.Ratio => BoundIf(
                shrinkage == 0 || (shrinkage == Math.Abs(wide - narrow) && wideGap.Factors.Keys.Any(_wide.NeverGrows))),
            _ => TestKind.DependsOnWidth,
        };

        static TestKind BoundIf(bool fits) => fits ? TestKind.Bound : TestKind.DependsOnWidth;
    }
}
