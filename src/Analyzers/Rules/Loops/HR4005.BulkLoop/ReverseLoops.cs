namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Matches a loop that swaps the elements of a range from its ends inwards.</summary>
internal static class ReverseLoops
{
    public static BulkLoop? Match(UnitStrideLoop loop, RuleContext context)
    {
        if (loop is not { MayOverrun: false, Limits.Count: 1, LiveVariables.Count: 0 } || SwapIn(loop) is not { } swap)
        {
            return null;
        }

        if (Exchanged(swap.ReadOne, swap.WriteOne, loop) is not { } one
            || Exchanged(swap.ReadOther, swap.WriteOther, loop) is not { } other)
        {
            return null;
        }

        if (!one.SharesBuffer(other) || one.Stride == other.Stride)
        {
            return null;
        }

        var (front, back) = one.Stride > 0 ? (one, other) : (other, one);
        var whole = front with { Count = loop.OnEntry(back.Position) - front.Low + 1 };
        if (!MeetsInMiddle(loop, whole) || !IsSupported(whole, loop, context))
        {
            return null;
        }

        return CallGuard.For(new LoopWork(loop, [whole]), context) is { } guard
            ? new(loop, guard, [new ReverseCall(whole)]) { Scratch = swap.Scratch }
            : null;
    }

    private static bool IsSupported(ElementRange range, UnitStrideLoop loop, RuleContext context)
    {
        if (range.IsSpan)
        {
            return context.Supports(Capability.Spans, loop.Loop.Syntax);
        }

        // The Array.Reverse of old frameworks boxes all other structs.
        return range.ElementType.IsSimple()
            || range.ElementType.IsReferenceType
            || context.Supports(Capability.GenericArrayReverse, loop.Loop.Syntax);
    }

    private static bool MeetsInMiddle(UnitStrideLoop loop, ElementRange whole)
    {
        if (loop.Converges)
        {
            return loop.Limits[0].First.IsSameAs(whole.Low) && loop.Limits[0].Bound.IsSameAs(whole.End - 1);
        }

        if (!loop.TripCount.IsSingle() || Halved(loop.TripCount.Terms[0].SymbolicValue.Operation) is not { } halved)
        {
            return false;
        }

        if (loop.Read(halved) is not { } length)
        {
            return false;
        }

        return length.Expanded().IsSameAs(whole.Count.Expanded())
            || loop.Facts.AreEqual(length.Folded(), whole.Count.Folded());
    }

    /// <summary>The <c>n</c> of <c>n / 2</c>, or of a local that holds that.</summary>
    private static IOperation? Halved(IOperation count)
    {
        if (count is ILocalReferenceOperation local && Body.Of(local).OnlyValue(local.Local) is { } value)
        {
            count = Paths.IsUnchanged(value, value, local) ? value : count;
        }

        return count is IBinaryOperation { OperatorMethod: null } half
            && (half.OperatorKind, half.RightOperand.IntegerConstant())
                is (BinaryOperatorKind.Divide, 2) or (BinaryOperatorKind.RightShift, 1)
                ? half.LeftOperand
                : null;
    }

    private static ElementRange? Exchanged(IOperation read, IOperation write, UnitStrideLoop loop) =>
        Element.Of(read) is not null && loop.RangeOf(read) is { } range && loop.RangeOf(write)?.Coincides(range) == true
            ? range
            : null;

    private static Swap? SwapIn(UnitStrideLoop loop)
    {
        if (loop.Work is { Count: 1 } && loop.Work[0] is IDeconstructionAssignmentOperation exchange)
        {
            var value = exchange.Value.WithoutImplicitConversions();
            return Pair(exchange.Target) is { } targets && Pair(value) is { } sources
                ? new(sources[1], targets[0], sources[0], targets[1], [])
                : null;
        }

        var steps = loop.Work.OfType<ISimpleAssignmentOperation>().Where(step => !step.IsRef).ToList();
        if (steps.Count is not (2 or 3) || steps.Count < loop.Work.Count)
        {
            return null;
        }

        var (move, restore) = (steps[steps.Count - 2], steps[steps.Count - 1]);
        if (restore.Value is not ILocalReferenceOperation { Local: { IsRef: false } temporary })
        {
            return null;
        }

        // var t = a[i]; a[i] = a[j]; a[j] = t;
        if (steps.Count == 2)
        {
            return new(loop.Iteration.Resolve(restore.Value), move.Target, move.Value, restore.Target, []);
        }

        // The same, with t declared outside the loop.
        return temporary.IsSameAs(steps[0].Target.Variable()) && !loop.Loop.IsReadAfterwards(temporary)
            ? new(steps[0].Value, move.Target, move.Value, restore.Target, [restore.Value])
            : null;
    }

    private static IOperation[]? Pair(IOperation tuple) =>
        tuple is ITupleOperation { Elements.Length: 2 } pair ? [.. pair.Elements] : null;

    /// <summary>Where an iteration reads and writes each of its two elements.</summary>
    private sealed record Swap(
        IOperation ReadOne, IOperation WriteOne, IOperation ReadOther, IOperation WriteOther, IOperation[] Scratch);
}
