namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Matches a loop that swaps the elements of a stretch from its ends inwards.</summary>
internal static class Reversal
{
    public static BulkLoop? Match(Sweep sweep, List<IOperation> work, RuleContext context)
    {
        if (Swapped(sweep, work) is not var (one, other, scratch) || !one.SharesBuffer(other) || one.Stride == other.Stride
            || sweep.MayRunOn || sweep.Limits.Count > 1 || sweep.Cursors.Exists(cursor => cursor.IsLive))
        {
            return null;
        }

        var (front, back) = one.Stride > 0 ? (one, other) : (other, one);
        var (low, high, limit) = (sweep.OnEntry(front.Position), sweep.OnEntry(back.Position), sweep.Limits[0]);
        var whole = front with { Count = high - low + 1 };
        bool meetsInMiddle = sweep.Converges
            ? (limit.Bound - limit.First).IsSameAs(high - low) && limit.First.IsSameAs(low)
            : sweep.Count.IsSingle() && Doubled(sweep.Count.Terms[0].Quantity.Operation) is { } length && sweep.Read(length) is { } total
                && (total.Opened().IsSameAs(whole.Count.Opened()) || sweep.Facts.AreEqual(total.Folded(), whole.Count.Folded()));

        // The Array.Reverse of old frameworks boxes all but primitives.
        var capability = !whole.IsArray ? Capability.Spans : whole.ElementType.IsSimple() || whole.ElementType.IsReferenceType ? null : Capability.GenericArrayReverse;
        return meetsInMiddle && (capability is null || context.Supports(capability, sweep.Loop.Syntax))
            ? new(sweep, CallGuard.For(sweep, [whole], [], Failure.AtEitherEnd | Failure.RejectsNull, [], context), [new ReverseCall(whole)], scratch)
            : null;
    }

    /// <summary>What a count is the half of.</summary>
    private static IOperation? Doubled(IOperation count) =>
        (count is ILocalReferenceOperation local && Body.Of(local).OnlyValue(local.Local) is { } value && Paths.IsUnchanged(value, value, local) ? value : count) is IBinaryOperation { OperatorMethod: null } half
        && (half.OperatorKind, half.RightOperand.IntegerConstant()) is (BinaryOperatorKind.Divide, 2) or (BinaryOperatorKind.RightShift, 1)
            ? half.LeftOperand
            : null;

    /// <summary>The two elements that a round exchanges, through a tuple or a temporary.</summary>
    private static (Stretch, Stretch, IOperation[] Scratch)? Swapped(Sweep sweep, List<IOperation> work)
    {
        if (work is { Count: 1 } && work[0] is IDeconstructionAssignmentOperation { Target: ITupleOperation { Elements.Length: 2 } targets } exchange)
        {
            return exchange.Value.WithoutImplicitConversions() is ITupleOperation { Elements.Length: 2 } sources && targets.Elements.Concat(sources.Elements).All(part => Element.Of(part) is not null)
                ? Pair(sources.Elements[1], targets.Elements[0], sources.Elements[0], targets.Elements[1], [])
                : null;
        }

        if (work.Count is not (2 or 3) || work.Exists(step => step is not ISimpleAssignmentOperation { IsRef: false }))
        {
            return null;
        }

        var steps = work.ConvertAll(step => (ISimpleAssignmentOperation)step);
        var (move, restore) = (steps[steps.Count - 2], steps[steps.Count - 1]);
        return restore.Value is not ILocalReferenceOperation { Local: var temporary } || Element.Of(move.Value) is null ? null
            : steps.Count == 2 ? sweep.Shape.Resolve(restore.Value) is var saved && Element.Of(saved) is not null ? Pair(saved, move.Target, move.Value, restore.Target, []) : null
            : temporary.IsSameAs(steps[0].Target.Variable()) && !sweep.Loop.IsReadAfterwards(temporary) ? Pair(steps[0].Value, move.Target, move.Value, restore.Target, [restore.Value])
            : null;

        (Stretch, Stretch, IOperation[])? Pair(IOperation readOne, IOperation writeOne, IOperation readOther, IOperation writeOther, IOperation[] scratch) =>
            sweep.StretchOf(readOne) is { } one && sweep.StretchOf(readOther) is { } other
            && sweep.StretchOf(writeOne)?.Coincides(one) == true && sweep.StretchOf(writeOther)?.Coincides(other) == true
                ? (one, other, scratch)
                : null;
    }
}
