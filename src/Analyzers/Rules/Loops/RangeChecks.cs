namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// The tests under which every index of a loop is valid, given that it has an iteration. A call throws another
/// exception than an indexer does, and before it has written anything, so it may only run if they pass.
/// </summary>
internal sealed class RangeChecks
{
    /// <summary>The overflow check tries each subset of a sum's terms.</summary>
    private const int MostCheckedTerms = 3;

    private readonly UnitStrideLoop _loop;
    private readonly bool _isChecked;
    private readonly List<SumTest> _tests = [];

    /// <summary>What is known once the loop is entered and the tests so far have passed.</summary>
    private Ranges _facts;

    private bool _mayOverflow;

    /// <param name="mustMeasure">Picks the buffers whose length has to be read even if it is known.</param>
    public RangeChecks(LoopWork work, Predicate<ElementRange> mustMeasure)
    {
        _loop = work.Loop;
        _isChecked = HasCheckedArithmetic(work);
        _facts = _loop.Facts;
        NoteComputed(_loop.Limits.SelectMany(limit => new[] { limit.First, limit.Bound }));
        NoteComputed(_loop.Header.Select(part => _loop.Read(part)).OfType<AffineExpression>());
        if (!_loop.MayOverrun)
        {
            _facts = _loop.FactsIfEntered;
        }

        // In the loop's order, so that a null buffer is met only after the accesses before it are known to succeed.
        var pending = InOrderOfAccess(work.Touched);
        while (pending.Count > 0)
        {
            var neighbours = pending.FindAll(range => DistanceBetween(pending[0], range) is not null);
            AddTestsOf([.. neighbours.OrderBy(range => DistanceBetween(neighbours[0], range))], mustMeasure);
            pending.RemoveAll(neighbours.Contains);
        }

        NoteComputed(work.Touched.SelectMany(range => new[] { range.Low, range.Count, range.End }));
        NoteComputed(_loop.Variables.Select(_loop.FinalValue));
        if (_mayOverflow)
        {
            ReviewReason = $"the indexes of {work.Touched[0].Buffer.Quote()} may overflow";
        }
    }

    public IReadOnlyList<SumTest> Tests => _tests;

    /// <summary>The first range that needs a test.</summary>
    public ElementRange? Suspect { get; private set; }

    /// <summary>Set in checked code, if the loop or the rewrite may overflow.</summary>
    public string? ReviewReason { get; }

    /// <summary>Whether a test shows that a bound such as <c>start + count</c> does not wrap.</summary>
    public bool RulesOutWrapping { get; private set; }

    /// <summary>Whether a test compares a trip count that may have wrapped, which then has to be tested too.</summary>
    public bool CountMayWrap { get; private set; }

    /// <summary>The operation at whose end the index is checked. For a plain store, that is after its value.</summary>
    public static IOperation AccessOf(ElementRange range) =>
        range is { IsArray: true, Use.Parent: ISimpleAssignmentOperation store } && store.Target == range.Use
            ? store
            : range.Use;

    /// <summary>Whether a comparison is known to hold whenever the loop is entered and the tests pass.</summary>
    public bool IsAtMost(AffineExpression low, AffineExpression high) =>
        _loop.MayOverrun ? low.Folded().Value <= high.Folded().Value : _facts.IsAtMost(low.Folded(), high.Folded());

    private static bool HasCheckedArithmetic(LoopWork work)
    {
        var loop = work.Loop;
        var indexes = loop.Header.Concat(loop.Loop.Tests).Concat(work.Touched.Select(range => range.Use));
        return loop.Loop.Operation.IsInCheckedContext()
            || loop.Variables.Any(variable => SelfUpdate.Read(variable.Update) is { IsChecked: true })
            || indexes.Any(code => code.Has(part => part is IBinaryOperation { IsChecked: true }));
    }

    /// <summary>How much higher the second range starts, if both are of one buffer and that is a constant.</summary>
    private static long? DistanceBetween(ElementRange first, ElementRange second)
    {
        if (ReferenceEquals(first, second))
        {
            return 0;
        }

        return first.SharesBuffer(second) ? (second.Low - first.Low).Value : null;
    }

    private List<ElementRange> InOrderOfAccess(IReadOnlyList<ElementRange> ranges) =>
        [.. ranges.OrderBy(range => ranges.Count(other => _loop.Loop.Precedes(AccessOf(other), AccessOf(range))))];

    /// <param name="ranges">From the lowest up. The tests of the outermost ends mostly settle the others.</param>
    private void AddTestsOf(ElementRange[] ranges, Predicate<ElementRange> mustMeasure)
    {
        foreach (var range in ranges.Where(range => !IsAtMost(0, range.Low) || !IsExact(range)))
        {
            Add(range, SumTest.AtLeast(range.Low, 0));
            Learn(range, 0, range.Low);
        }

        foreach (var range in Enumerable.Reverse(ranges))
        {
            bool isNullUnnoticed = mustMeasure(range) && !_tests.Exists(test => range.IsMeasuredBy(test.Right));
            if (!IsAtMost(range.End, range.Length) || !IsExact(range) || isNullUnnoticed)
            {
                Add(range, EndsInside(range));
                Learn(range, range.End, range.Length);
            }
        }
    }

    /// <summary>If the start may wrap, what is known of one end says nothing about the computed index.</summary>
    private bool IsExact(ElementRange range) =>
        CannotWrap(range.Low) || (IsAtMost(0, range.Low) && IsAtMost(range.End, range.Length));

    /// <summary>The plainest test of the upper end that cannot be passed by wrapping.</summary>
    private SumTest EndsInside(ElementRange range)
    {
        // for (i = start; i < start + count; i++)
        bool hasPlainCount = range.Stride > 0
            && range.Count.Expanded().IsSingle()
            && !range.End.Expanded().IsSingle()
            && range.End.Folded().Value is null;
        if (!hasPlainCount && CannotWrap(range.Low))
        {
            if ((range.End - 1).IsSingle())
            {
                return SumTest.Below(range.End - 1, range.Length);
            }

            if (CannotWrap(range.End))
            {
                return SumTest.AtMost(range.End, range.Length);
            }
        }

        RulesOutWrapping |= hasPlainCount && range.Low.IsSameAs(_loop.Limits[0].First);
        CountMayWrap |= !RulesOutWrapping && !CannotWrap(range.Count);
        return SumTest.AtMost(range.Count, range.Length - range.Low);
    }

    private bool CannotWrap(AffineExpression sum) => sum.IsSingle() || _facts.Fits(sum.Folded());

    private void Add(ElementRange range, SumTest test)
    {
        Suspect ??= range;
        if (!_tests.Exists(test.IsSameAs))
        {
            NoteComputed([test.Left, test.Right]);
            _tests.Add(test);
        }
    }

    /// <summary>One test may make another needless, as for a move within one array.</summary>
    private void Learn(ElementRange range, AffineExpression low, AffineExpression high)
    {
        if (CannotWrap(range.Low) && !_loop.MayOverrun)
        {
            _facts = _facts.Assuming(low.Folded(), high.Folded());
        }
    }

    /// <summary>Notes sums that are computed at this point of the guard.</summary>
    private void NoteComputed(IEnumerable<AffineExpression> sums) =>
        _mayOverflow |= _isChecked && !sums.All(FitsInAnyOrder);

    private bool FitsInAnyOrder(AffineExpression sum)
    {
        sum = sum.Expanded();
        if (sum.Terms.Length > MostCheckedTerms)
        {
            return false;
        }

        List<AffineExpression> subsets = [0, sum.Constant];
        foreach (var (term, factor) in sum.Terms)
        {
            subsets.AddRange(subsets.ConvertAll(subset => subset + (AffineExpression.Of(term) * factor)));
        }

        return subsets.TrueForAll(CannotWrap);
    }
}
