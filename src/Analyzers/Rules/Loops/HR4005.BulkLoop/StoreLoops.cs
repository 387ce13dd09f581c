namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Matches a loop whose statements each fill, clear or copy a range of elements.</summary>
internal static class StoreLoops
{
    public static BulkLoop? Match(UnitStrideLoop loop, RuleContext context)
    {
        var calls = loop.Work.Select(step => CallFor(step, loop, context)).OfType<BulkCall>().ToList();
        if (calls.Count < loop.Work.Count || (calls.Count > 1 && !CanRunInTurn(calls, loop)))
        {
            return null;
        }

        var work = new LoopWork(loop, [.. calls.SelectMany(call => call.Touched)])
        {
            Values = [.. calls.OfType<FillCall>().Select(fill => fill.Value)],
            Needs = [.. calls.OfType<CopyCall>().SelectMany(copy => NeedsOf(copy, loop))],
            WritesInStages = calls.Count > 1,
        };
        return CallGuard.For(work, context) is { } guard ? new(loop, guard, [.. calls]) : null;
    }

    private static BulkCall? CallFor(IOperation step, UnitStrideLoop loop, RuleContext context)
    {
        if (step is not ISimpleAssignmentOperation { IsRef: false } store
            || loop.RangeOf(store.Target) is not { } target)
        {
            return null;
        }

        if (target.IsSpan && !Supports(Capability.Spans))
        {
            return null;
        }

        if (loop.RangeOf(store.Value) is { } source)
        {
            var copy = new CopyCall(source, target);
            return IsBlockCopy(copy, loop) && (!copy.UsesSpans || Supports(Capability.Spans)) ? copy : null;
        }

        var value = loop.Iteration.Resolve(store.Value);
        bool canFill = target.IsSpan || Supports(Capability.ArrayFill);
        if (value.IsAllZeroBits() && !(canFill && value.HasNamedConstant()))
        {
            return new ClearCall(target, Supports(Capability.ArrayClearAll));
        }

        return canFill && loop.IsLoopInvariant(value) && !NewObjects.MayBeMadeIn(value)
            ? new FillCall(target, value)
            : null;

        bool Supports(Capability capability) => context.Supports(capability, loop.Loop.Syntax);
    }

    private static bool IsBlockCopy(CopyCall copy, UnitStrideLoop loop)
    {
        var (source, target) = (copy.Source, copy.Range);
        if (source.Stride != target.Stride
            || source.Coincides(target)
            || !source.ElementType.IsSameAs(target.ElementType))
        {
            return false;
        }

        // AsSpan throws for an array of a derived type.
        if (copy.UsesSpans && copy.Touched.Any(MayBeCovariant))
        {
            return false;
        }

        // At a known distance, such a loop always repeats a pattern.
        return !source.SharesBuffer(target) || ReadsBeforeWriting(copy, loop) || Lead(copy).Value is null;
    }

    /// <summary>
    /// A call copies as if through a temporary. So does the loop, unless it reads what it has written.
    /// </summary>
    private static IEnumerable<Precondition> NeedsOf(CopyCall copy, UnitStrideLoop loop)
    {
        var (source, target) = (copy.Source, copy.Range);
        if (source.SharesBuffer(target))
        {
            if (!ReadsBeforeWriting(copy, loop))
            {
                var (behind, ahead) = Order(copy);
                var areApart = SumTest.AtLeast(behind - ahead, loop.TripCount);
                yield return new EitherOf(SumTest.AtMost(behind, ahead), areApart);
            }

            yield break;
        }

        // Two arrays are the same or apart, while spans may overlap at any distance.
        if (source.MayAlias(target) && (copy.UsesSpans || !ReadsBeforeWriting(copy, loop)))
        {
            yield return new Disjoint(source.Buffer, target.Buffer);
        }

        if (MayBeCovariant(target))
        {
            yield return new SameArrayType(source.Buffer, target.Buffer);
        }
    }

    /// <summary>Whether, within one buffer, the loop would read each element before it overwrites it.</summary>
    private static bool ReadsBeforeWriting(CopyCall copy, UnitStrideLoop loop)
    {
        var facts = loop.FactsIfEntered.Assuming(0, Order(copy).Ahead.Folded());
        return facts.IsAtMost(0, Lead(copy)) || facts.IsAtMost(loop.TripCount.Folded(), Lead(copy) * -1);
    }

    /// <summary>The starts of both ranges, in the order in which a copy within one buffer is safe.</summary>
    private static (AffineExpression Behind, AffineExpression Ahead) Order(CopyCall copy) =>
        copy.Source.Stride > 0 ? (copy.Range.Low, copy.Source.Low) : (copy.Source.Low, copy.Range.Low);

    private static AffineExpression Lead(CopyCall copy) => (Order(copy).Ahead - Order(copy).Behind).Expanded().Folded();

    /// <summary>Whether each statement can finish all its iterations before the next one starts.</summary>
    private static bool CanRunInTurn(List<BulkCall> calls, UnitStrideLoop loop)
    {
        // A temporary holds an element as it was before the stores, and a store to a covariant array may throw.
        if (loop.Iteration.Temporaries.Count > 0 || calls.SelectMany(call => call.Touched).Any(MayBeCovariant))
        {
            return false;
        }

        return calls.TrueForAll(writer => calls
            .Where(other => !ReferenceEquals(other, writer))
            .SelectMany(other => other.Touched)
            .All(touched => !touched.MayAlias(writer.Range) || MeetOnlyInOneIteration(touched, writer.Range)));
    }

    private static bool MeetOnlyInOneIteration(ElementRange first, ElementRange second) =>
        first.IsInStepWith(second) && (first.SharesBuffer(second) || (first.IsArray && second.IsArray));

    /// <summary>
    /// Whether the array may be of a narrower type than it is declared with, so that a store may fail.
    /// </summary>
    private static bool MayBeCovariant(ElementRange range)
    {
        bool hasSubtypes =
            range.ElementType is { IsValueType: false } and ({ IsSealed: false } or { TypeKind: TypeKind.Delegate });
        bool isMadeHere = Buffers.Origin(range.Buffer) is IArrayCreationOperation made
            && made.Type.IsSameAs(range.Buffer.Type);
        return range.IsArray && hasSubtypes && !isMadeHere;
    }
}
