namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Proves inequalities between the values that unknowns have at one point, from what <see cref="RangeSources"/> finds
/// before it and from what <see cref="EntryRanges"/> shows in other members. False means "not shown". An instance
/// learns as it is asked, under a lock, since fixes of one finding may ask at the same time.
/// </summary>
internal sealed class Ranges(RangeSources sources, EntryRanges entry)
{
    private const int MostUnknowns = 32;
    private const int DeepestProof = 7;
    private const int MostSteps = 400;

    /// <summary>The unknowns whose premises have been fetched.</summary>
    private readonly List<SymbolicValue> _unknowns = [];

    private readonly HashSet<Premise> _fetched = [];

    /// <summary>The premises whose conditions have not been shown yet.</summary>
    private readonly List<Premise> _waiting = [];

    /// <summary>The sums that are known not to be negative.</summary>
    private readonly List<AffineExpression> _facts = [];

    private int _stepsLeft;

    /// <summary>What holds just before <paramref name="point"/> is evaluated.</summary>
    /// <param name="assumeZeroBased">Whether to take for granted that every array starts at index 0.</param>
    public static Ranges At(IOperation point, bool assumeZeroBased = false) =>
        new(new RangeSources(point, assumeZeroBased), new EntryRanges(point, assumeZeroBased));

    /// <summary>A copy that takes <c>low &lt;= high</c> as given, such as a guard that a rewrite will add.</summary>
    public Ranges Assuming(AffineExpression low, AffineExpression high)
    {
        lock (sources)
        {
            var copy = new Ranges(sources, entry);
            copy._unknowns.AddRange(_unknowns);
            copy._fetched.UnionWith(_fetched);
            copy._waiting.AddRange(_waiting);
            copy._facts.AddRange(_facts);
            copy._waiting.Add(new(high - low));
            copy.Learn(high - low);
            return copy;
        }
    }

    /// <summary>Whether <c>low &lt;= high</c> in exact arithmetic.</summary>
    public bool IsAtMost(AffineExpression low, AffineExpression high)
    {
        var goal = high - low;
        if (IsSettledByTypes(goal) is { } holds)
        {
            return holds;
        }

        lock (sources)
        {
            Learn(low);
            Learn(high);
            return Prove(goal);
        }
    }

    public bool IsBelow(AffineExpression low, AffineExpression high) => IsAtMost(low + 1, high);

    public bool AreEqual(AffineExpression left, AffineExpression right) =>
        IsAtMost(left, right) && IsAtMost(right, left);

    /// <summary>Whether the sum fits an <c>int</c>, so that computing it with wrapping gives its exact value.</summary>
    public bool Fits(AffineExpression sum) => IsAtMost(int.MinValue, sum) && IsAtMost(sum, int.MaxValue);

    /// <summary>Whether <paramref name="index"/> is a valid index of that dimension of the buffer.</summary>
    public bool IsIndexOf(AffineExpression? index, IOperation buffer, int dimension = 0) =>
        index is not null
        && sources.StartsAtZero(buffer)
        && IsBelow(index, AffineExpression.LengthOf(buffer, dimension))
        && IsAtMost(0, index);

    /// <summary>Whether the goal is not negative, or null if that takes facts.</summary>
    private static bool? IsSettledByTypes(AffineExpression goal) => goal switch
    {
        { IsSmall: false } => false,
        { Least: >= 0 } => true,
        { Terms.Length: 0 } => false,
        _ => null,
    };

    /// <summary>Fetches the premises about a sum's unknowns and about their own, and accepts those that hold.</summary>
    private void Learn(AffineExpression sum)
    {
        int known = _unknowns.Count;
        Meet(sum.Terms.Select(term => term.SymbolicValue));
        for (int next = known; next < _unknowns.Count; next++)
        {
            foreach (var premise in sources.About(_unknowns[next]).Where(_fetched.Add))
            {
                _waiting.Add(premise);
                Meet(premise.Unknowns);
            }
        }

        // One premise may show that the arithmetic of another does not wrap.
        bool hasLearned = Accept(premise => premise.Conditions.Length == 0) || _unknowns.Count > known;
        while (hasLearned)
        {
            hasLearned = Accept(premise => premise.Conditions.All(Prove));
        }
    }

    private void Meet(IEnumerable<SymbolicValue> unknowns)
    {
        foreach (var unknown in unknowns)
        {
            if (_unknowns.Count < MostUnknowns && !_unknowns.Exists(unknown.IsSameAs))
            {
                _unknowns.Add(unknown);
            }
        }
    }

    /// <summary>Turns waiting premises into facts. False if none holds.</summary>
    private bool Accept(Func<Premise, bool> holds)
    {
        int before = _waiting.Count;
        foreach (var premise in _waiting.ToList().Where(holds))
        {
            _waiting.Remove(premise);
            if (premise.NotNegative.IsSmall)
            {
                _facts.Add(premise.NotNegative);
            }
        }

        return _waiting.Count < before;
    }

    private bool Prove(AffineExpression goal)
    {
        _stepsLeft = MostSteps;
        return Search(goal, used: []);
    }

    /// <summary>
    /// Fourier-Motzkin elimination, depth first: cancels one term against each fact that bounds it on the right side,
    /// until the types settle the rest. Values that come from other members go last, to be settled there.
    /// </summary>
    private bool Search(AffineExpression goal, List<AffineExpression> used)
    {
        if (--_stepsLeft < 0)
        {
            return false;
        }

        if (IsSettledByTypes(goal) is { } holds)
        {
            return holds;
        }

        var local = Array.Find(goal.Terms, term => !entry.Knows(term.SymbolicValue));
        if (local is null && entry.Proves(goal))
        {
            return true;
        }

        var next = local ?? goal.Terms[0];
        return (used.Count < DeepestProof && _facts.Except(used).Any(fact => Cancels(goal, next, fact, used)))
            || Search(goal.WithLeast(next), used);
    }

    private bool Cancels(AffineExpression goal, Term term, AffineExpression fact, List<AffineExpression> used)
    {
        long factor = fact.FactorOf(term.SymbolicValue);
        if (Math.Sign(factor) != Math.Sign(term.Factor))
        {
            return false;
        }

        // The goal is a whole number, so it only has to exceed -1.
        long scale = Math.Abs(factor);
        return Search((goal * scale) + (scale - 1) - (fact * Math.Abs(term.Factor)), [.. used, fact]);
    }
}
