namespace Headroom.Analyzers.Semantics;

/// <summary>Finds what the code before a point says about an unknown, for <see cref="Ranges"/>.</summary>
/// <param name="source">The call or constructor at the point, if the unknowns include what it passes on.</param>
internal sealed class RangeSources(IOperation point, bool assumeZeroBased, EntrySource? source = null)
{
    private const int MostTests = 48;

    private readonly List<(SymbolicValue Unknown, Premise[] Premises)> _answers = [];

    private List<PassedTest> Tests => field ??=
    [
        .. Conditions.At(point).Select(PassedTest.Of).OfType<PassedTest>().Take(MostTests),
        .. ArgumentChecks.Before(point).Take(MostTests),
        .. source?.Creations.SelectMany(PassedTest.OfSizes) ?? [],
    ];

    /// <summary>
    /// Whether every dimension starts at index 0. Only a multidimensional array from elsewhere may not.
    /// </summary>
    public bool StartsAtZero(IOperation buffer) => assumeZeroBased || Buffers.StartsAtZero(buffer);

    /// <summary>A premise that concerns several unknowns is the same object for each.</summary>
    public Premise[] About(SymbolicValue unknown)
    {
        if (_answers.Find(answer => answer.Unknown.IsSameAs(unknown)).Premises is { } known)
        {
            return known;
        }

        Premise[] premises =
        [
            .. unknown.Dimension is { } dimension ? FromCreation(unknown, dimension) : FromValue(unknown),
            .. FromLoop(unknown),
            .. Tests.Where(test => test.Concerns(unknown) && StillHolds(test)).SelectMany(test => test.Premises),
        ];
        _answers.Add((unknown, premises));
        return premises;
    }

    private bool StillHolds(PassedTest test) =>
        test.Premises.SelectMany(premise => premise.Unknowns).All(unknown => IsCurrent(unknown.Operation, test.Place));

    /// <summary>Whether a value, as it was at an earlier place, is the same at the point.</summary>
    private bool IsCurrent(IOperation value, IOperation earlier) =>
        source?.Keeps(value) == true || Paths.IsUnchanged(value, earlier, point);

    /// <summary>The sum that an earlier expression stood for, if it would still give the same.</summary>
    private AffineExpression? Current(IOperation? earlier) =>
        AffineExpression.Of(earlier) is { } sum
        && sum.Terms.All(term => IsCurrent(term.SymbolicValue.Operation, earlier!))
            ? sum
            : null;

    private Premise[] FromCreation(SymbolicValue length, int dimension)
    {
        var self = AffineExpression.Of(length);
        var origin = source?.ValueOf(length.Operation) is { } value
            ? LengthOrigin.OfValue(value, dimension)
            : LengthOrigin.OfPlace(length.Operation, dimension, point);
        if (origin?.Original is { } original && Effects.Of(original).IsPure && IsCurrent(original, original))
        {
            return Premise.Equal(self, AffineExpression.LengthOf(original, dimension));
        }

        // A length is not negative, so a size that wrapped only once would have thrown.
        return Current(origin?.Size) is { } size
            ? [Premise.Ordered(self, size), new Premise(self - size).If(uint.MaxValue - size)]
            : [];
    }

    private Premise[] FromValue(SymbolicValue unknown)
    {
        var (self, operation) = (AffineExpression.Of(unknown), unknown.Operation);
        var definition = operation is ILocalReferenceOperation local
            ? Body.Of(local).OnlyValue(local.Local)
            : source?.ValueOf(operation);
        if (definition is not null)
        {
            return Current(definition) is { } sum ? Premise.Equal(self, sum) : [];
        }

        if (operation is IInvocationOperation call && SymbolicValue.DimensionReadBy(call) is { } length)
        {
            var bound = call.TargetMethod.Name == "GetLowerBound" ? 0 : AffineExpression.Of(length) - 1;
            return StartsAtZero(length.Operation) ? Premise.Equal(self, bound) : [];
        }

        return OperatorRanges.Of(unknown);
    }

    /// <summary>An index stays on its side of its start, unless the step after the last iteration wraps.</summary>
    private Premise[] FromLoop(SymbolicValue unknown)
    {
        if (LoopIndexedBy(unknown) is not { Test: { Index: var index } test } loop || loop.IsInHeader(point))
        {
            return [];
        }

        if (Current(index.Start) is not { } start || !loop.IsLoopInvariant(index.Start!))
        {
            return [];
        }

        var self = AffineExpression.Of(unknown);
        var beyondStart = index.Step > 0 ? Premise.Ordered(start, self) : Premise.Ordered(self, start);

        // Whatever the bound is, an index that has not reached it has room for one more.
        if (test is { Kind: ExitTestKind.Exclusive, Stride: 1 or -1 })
        {
            return [beyondStart];
        }

        if (!loop.IsLoopInvariant(test.Bound) || AffineExpression.Of(test.Bound) is not { } bound)
        {
            return [];
        }

        var furthest = bound + index.Step - (test.Kind == ExitTestKind.Inclusive ? 0 : Math.Sign(index.Step));
        AffineExpression[] doesNotWrap =
            [.. Premise.Fits(bound), index.Step > 0 ? int.MaxValue - furthest : furthest - int.MinValue];
        if (test.Kind != ExitTestKind.NotEqual)
        {
            return [beyondStart.If(doesNotWrap)];
        }

        AffineExpression[] meetsBound = [.. doesNotWrap, (bound - start) * index.Step, .. Premise.Fits(start)];
        return [new((bound - self) * index.Step, meetsBound), beyondStart.If(meetsBound)];
    }

    private Loop? LoopIndexedBy(SymbolicValue unknown)
    {
        if (unknown.Variable is not { } variable || Body.Of(point).Writes(variable).Count == 0)
        {
            return null;
        }

        return point.Ancestors()
            .TakeWhile(outer => !outer.IsFunction())
            .Select(Loop.Of)
            .FirstOrDefault(loop => variable.IsSameAs(loop?.Index?.Variable));
    }
}
