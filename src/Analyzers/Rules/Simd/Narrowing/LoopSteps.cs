namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Checks that a vector loop and its narrow copy both move on by the blocks that they process, and stop by the same rule.</summary>
internal sealed class LoopSteps(ILoopOperation loop, PositionReader wide, PositionReader narrow, int ratio, Func<IOperation, bool> isBlockCount)
{
    private const int NarrowBytes = 16;

    private readonly Dictionary<object, Position?> _wideSteps = Of(loop, wide);
    private readonly Dictionary<object, Position?> _narrowSteps = Of(loop, narrow);

    public static IOperation? ConditionOf(ILoopOperation loop) => (loop as IForLoopOperation)?.Condition ?? (loop as IWhileLoopOperation)?.Condition;

    /// <summary>How far each variable that a loop writes moves in one pass, in its own elements. Null if that is not a constant.</summary>
    public static Dictionary<object, Position?> Of(ILoopOperation loop, PositionReader reader)
    {
        var steps = new Dictionary<object, Position?>();
        var repeated = loop is IForLoopOperation counted ? loop.ChildOperations.Except(counted.Before) : loop.ChildOperations;
        foreach (var step in repeated.SelectMany(part => part.DescendantsAndSelf()))
        {
            var target = (step as IAssignmentOperation)?.Target ?? (step as IIncrementOrDecrementOperation)?.Target;
            if (target.Variable() is { } variable && !WideTypes.Is(target!.Type) && (!Places.IsReference(variable) || step is ISimpleAssignmentOperation { IsRef: true } || target.Type.IsInteger()))
            {
                bool isConditional = step.Nearest(outer => outer is IConditionalOperation or ILoopOperation or ISwitchOperation) != loop;
                steps[variable] = isConditional || steps.ContainsKey(variable) ? null : StepOf(step, target, reader);
            }
        }

        return steps;
    }

    /// <summary>The first operation that does not fit, or null.</summary>
    public IOperation? Fault(List<VectorAccess> accesses)
    {
        var addresses = accesses.ConvertAll(access => access.Address(narrow));
        var wideAddresses = accesses.ConvertAll(access => access.Address(wide));
        long blocks = Math.Abs(Advance(addresses[0], _narrowSteps) ?? 0) / NarrowBytes;
        for (int i = 0; i < accesses.Count; i++)
        {
            var (access, address, scaled) = (accesses[i], wideAddresses[i], addresses[i]);
            if (Advance(scaled, _narrowSteps) is not { } advance || blocks == 0 || Math.Abs(advance) != blocks * NarrowBytes || Advance(address, _wideSteps) != advance * ratio)
            {
                return access.Operation;
            }

            // An unrolled loop covers each of its blocks. A small offset reads a neighbour, and stays as it is.
            bool scales = address.Constant == scaled.Constant * ratio;
            bool fits = blocks == 1
                ? (scales && scaled.Constant == -NarrowBytes && advance < 0) || (address.Constant == scaled.Constant && Math.Abs(scaled.Constant) < NarrowBytes)
                : scales && CoverBlocks(addresses.FindAll(scaled.HasSameTermsAs), blocks)
                    && Sources(access.Stored, accesses).All(load => load is not null && addresses[accesses.IndexOf(load)].Constant == scaled.Constant);
            if (!fits)
            {
                return access.Operation;
            }
        }

        // The narrow loop makes more passes, which must not be counted for anything but its own end.
        var counter = loop.First(step => step is IIncrementOrDecrementOperation or ICompoundAssignmentOperation && CountsPasses(step));
        if (counter is not null)
        {
            return counter;
        }

        bool isBounded = false;
        foreach (var test in ConditionOf(loop) is { } condition ? MachineTests.Leaves(condition) : [])
        {
            bool? bounds = Bounds(test);
            isBounded |= bounds == true;
            if (bounds == false)
            {
                return ConditionOf(loop);
            }
        }

        return isBounded ? null : ConditionOf(loop) ?? loop;
    }

    /// <summary>Whether the addresses are the starts of that many blocks in a row, and nothing else.</summary>
    private static bool CoverBlocks(List<Position> addresses, long blocks) =>
        addresses.Select(address => address.Constant).Distinct().OrderBy(offset => offset).SequenceEqual(Enumerable.Range(0, (int)Math.Min(blocks, 64)).Select(block => (long)block * NarrowBytes));

    private bool CountsPasses(IOperation step)
    {
        var target = (step as IAssignmentOperation)?.Target ?? ((IIncrementOrDecrementOperation)step).Target;
        return target.Type.IsInteger() && step.Nearest(OperationKind.Loop) == loop
            && StepOf(step, target, wide) is { } change && change.Constant == StepOf(step, target, narrow)?.Constant
            && ConditionOf(loop)?.HasBelow(part => Expressions.AreSame(part, target)) != true;
    }

    private static Position? StepOf(IOperation step, IOperation target, PositionReader reader)
    {
        bool isBuffer = PositionReader.IsBuffer(target) || step is ISimpleAssignmentOperation { IsRef: true };
        var change = step switch
        {
            IIncrementOrDecrementOperation => Position.Of(step.Kind == OperationKind.Increment ? 1 : -1),
            ICompoundAssignmentOperation { OperatorKind: BinaryOperatorKind.Add or BinaryOperatorKind.Subtract } compound =>
                reader.Number(compound.Value) * (compound.OperatorKind == BinaryOperatorKind.Add ? 1 : -1),
            ISimpleAssignmentOperation assignment => isBuffer ? reader.Address(assignment.Value) - reader.Address(target) : reader.Number(assignment.Value) - reader.Number(target),
            _ => null,
        };
        return change is { IsConstant: true } ? Position.Of(change.Constant / (isBuffer && step is ISimpleAssignmentOperation ? reader.SizeOf(target) : 1)) : null;
    }

    /// <summary>The loads that a stored vector is computed from, with null for a value that cannot be traced.</summary>
    private IEnumerable<VectorAccess?> Sources(IOperation? value, List<VectorAccess> accesses)
    {
        Operations.GuardStack();
        return (value?.DescendantsAndSelf() ?? []).SelectMany(part =>
            accesses.Find(access => access.Operation == part) is { } load ? [load]
            : part is not ILocalReferenceOperation { Local: var local } || !WideTypes.Is(local.Type) ? []
            : Body.Of(part).OnlyValue(local) is not { } defined ? [null]
            : defined.IsWithin(loop) ? Sources(defined, accesses).Distinct() : []);
    }

    private long? Advance(Position value, Dictionary<object, Position?> steps)
    {
        long? advance = 0;
        foreach (var term in value.Terms)
        {
            // A variable that the body declares and that was not read through may hold anything.
            bool varies = (wide.Opaque.TryGetValue(term.Key, out var expression) && expression.HasBelow(part => part.Variable() is { } variable && steps.ContainsKey(variable)))
                || (term.Key is ILocalSymbol local && (loop.Body.Syntax.Span.Contains(local.Locations[0].SourceSpan) || local.IsForEach));
            advance += varies ? null : steps.TryGetValue(term.Key, out var step) ? step?.Constant * term.Factor : 0;
        }

        return advance;
    }

    /// <summary>Whether a test ends both loops at the right place, or null if it does not involve their steps.</summary>
    private bool? Bounds(IOperation test)
    {
        var sides = test switch
        {
            IBinaryOperation comparison => [comparison.LeftOperand, comparison.RightOperand],
            IInvocationOperation { TargetMethod.Name: "IsAddressLessThan" or "IsAddressGreaterThan" } call => call.Arguments.Select(argument => argument.Value).ToList(),
            _ => [],
        };
        if (sides.Count != 2 || Lane.WidthOf(sides[0].Type) > 0)
        {
            return null;
        }

        Position Gap(PositionReader reader) => test is IInvocationOperation ? reader.Address(sides[0]) - reader.Address(sides[1]) : reader.Number(sides[0]) - reader.Number(sides[1]);
        var (gap, scaled) = (Gap(wide), Gap(narrow));
        if (Advance(gap, _wideSteps) is not { } advance || Advance(scaled, _narrowSteps) is not { } narrowAdvance)
        {
            return false;
        }

        if (advance == narrowAdvance)
        {
            return advance == 0 ? null : gap.Constant == scaled.Constant && sides.Any(isBlockCount);
        }

        // The room that a test leaves for one pass shrinks with the pass. A constant that stands alone is a fixed length.
        bool hasLength = gap.Terms.Any(term => !_wideSteps.TryGetValue(term.Key, out var step) || step?.Constant < 0);
        return advance == narrowAdvance * ratio && (gap.Constant == scaled.Constant || (hasLength && Math.Abs(gap.Constant - scaled.Constant) == Math.Abs(advance - narrowAdvance)));
    }
}
