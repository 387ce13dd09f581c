namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Finds the tests under which no iteration reads or writes what one of the few before it wrote.</summary>
/// <param name="mostLanes">The most iterations that one vector takes.</param>
internal sealed class LaneIndependence(UnitStrideLoop loop, int mostLanes, bool hasSeveralSteps)
{
    private readonly List<Precondition> _tests = [];
    private readonly List<AffineExpression> _testedDistances = [];

    private Ranges Facts => loop.FactsIfEntered;

    /// <summary>Null if one iteration surely depends on another.</summary>
    /// <param name="scalars">The elements that are read at a fixed index.</param>
    public List<Precondition>? TestsFor(List<ElementRange> stores, List<ElementRange> touched, List<Element> scalars)
    {
        bool isPossible = stores.TrueForAll(store =>
            touched.Where(store.MayAlias).All(other => TryKeepApart(store, other))
            && scalars
                .Where(scalar => Aliasing.MayAlias(store.Buffer, scalar.Buffer))
                .All(scalar => TryKeepApart(store, scalar)));
        return isPossible ? _tests : null;
    }

    private bool TryKeepApart(ElementRange store, ElementRange other)
    {
        var ahead = ((other.Low - store.Low) * store.Stride).Expanded();
        bool isSafe = other.IsInStepWith(store) || IsSafeDistance(ahead.Folded());
        if (!store.SharesBuffer(other))
        {
            // Two arrays are the same or apart, while spans may overlap at any distance.
            if (!isSafe || !store.IsArray || !other.IsArray)
            {
                RequireDisjoint(store.Buffer, other.Buffer);
            }

            return true;
        }

        if (isSafe || ahead.Folded().Value is not null)
        {
            return isSafe;
        }

        if (!_testedDistances.Exists(ahead.IsSameAs))
        {
            _testedDistances.Add(ahead);
            Precondition isAhead = hasSeveralSteps ? new FillsVector(ahead) : SumTest.AtLeast(ahead, 0);
            _tests.Add(new EitherOf(isAhead, new FillsVector(ahead * -1)));
        }

        return true;
    }

    /// <summary>One statement may read ahead of its store. Otherwise a whole vector must lie between them.</summary>
    private bool IsSafeDistance(AffineExpression ahead) =>
        (!hasSeveralSteps && Facts.IsAtMost(0, ahead)) || IsFar(ahead) || IsFar(ahead * -1);

    private bool IsFar(AffineExpression distance) =>
        Facts.IsAtMost(mostLanes, distance) || Facts.IsAtMost(loop.TripCount.Folded(), distance);

    private bool TryKeepApart(ElementRange store, Element scalar)
    {
        if (!scalar.Operation.Type.IsSameAs(store.ElementType) || !loop.IsLoopInvariant(scalar.Buffer))
        {
            return false;
        }

        if (loop.Read(scalar.LastIndex) is not { } index)
        {
            return false;
        }

        if (!Expressions.AreSame(store.Buffer, scalar.Buffer))
        {
            RequireDisjoint(store.Buffer, scalar.Buffer);
            return true;
        }

        var (at, low, end) = (index.Folded(), store.Low.Folded(), store.End.Folded());
        if (Facts.IsAtMost(low, at) && Facts.IsBelow(at, end))
        {
            return false;
        }

        if (!Facts.IsBelow(at, low) && !Facts.IsAtMost(end, at))
        {
            _tests.Add(new EitherOf(SumTest.Below(index, store.Low), SumTest.AtLeast(index - store.Low, store.Count)));
        }

        return true;
    }

    private void RequireDisjoint(IOperation first, IOperation second)
    {
        if (!_tests.OfType<Disjoint>().Any(known => Names(known, first) && Names(known, second)))
        {
            _tests.Add(new Disjoint(first, second));
        }

        static bool Names(Disjoint test, IOperation buffer) =>
            Expressions.AreSame(test.First, buffer) || Expressions.AreSame(test.Second, buffer);
    }
}
