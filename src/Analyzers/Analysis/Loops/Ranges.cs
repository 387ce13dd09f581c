using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>
/// Proves inequalities between the values that quantities have at one point, from the tests, loops and declarations before it.
/// "False" means "not shown". An instance learns as it is asked, under a lock, since fixes of one finding may ask at the same time.
/// </summary>
internal sealed class Ranges
{
    private const int MostQuantities = 32, DeepestProof = 7, MostSteps = 400;

    private readonly RangeSources _sources;
    private readonly List<Quantity> _seen = [];
    private readonly List<Premise> _waiting = [];
    private readonly List<Linear> _notNegative = [];
    private readonly List<Linear> _used = [];
    private ulong _testsTaken;
    private int _steps;

    private Ranges(RangeSources sources) => _sources = sources;

    /// <summary>What holds just before <paramref name="point"/> is evaluated.</summary>
    /// <param name="assumeZeroBased">Whether to take for granted that every multidimensional array starts at index 0.</param>
    public static Ranges At(IOperation point, bool assumeZeroBased = false) => new(new RangeSources(point, assumeZeroBased));

    /// <summary>A copy that takes <paramref name="low"/> &lt;= <paramref name="high"/> as given, such as a guard that a rewrite will add.</summary>
    public Ranges Assuming(Linear low, Linear high)
    {
        lock (_sources)
        {
            var copy = new Ranges(_sources) { _testsTaken = _testsTaken };
            copy._seen.AddRange(_seen);
            copy._waiting.AddRange(_waiting);
            copy._notNegative.AddRange(_notNegative);
            copy._waiting.Add(new(high - low));
            copy.Learn(high - low);
            return copy;
        }
    }

    /// <summary>Whether <paramref name="low"/> &lt;= <paramref name="high"/> in exact arithmetic.</summary>
    public bool IsAtMost(Linear low, Linear high)
    {
        var goal = high - low;
        if (!goal.IsSmall)
        {
            return false;
        }

        if (goal.Least >= 0 || goal.Terms.Length == 0)
        {
            return goal.Least >= 0;
        }

        lock (_sources)
        {
            Learn(low);
            Learn(high);
            return Prove(goal);
        }
    }

    public bool IsBelow(Linear low, Linear high) => IsAtMost(low + 1, high);

    public bool AreEqual(Linear left, Linear right) => IsAtMost(left, right) && IsAtMost(right, left);

    /// <summary>Whether the sum fits an <c>int</c>, so that computing it with wrapping gives its exact value.</summary>
    public bool Fits(Linear sum) => IsAtMost(int.MinValue, sum) && IsAtMost(sum, int.MaxValue);

    /// <summary>Whether <paramref name="index"/> is a valid index of that dimension of <paramref name="buffer"/>.</summary>
    public bool IsIndexOf(Linear? index, IOperation buffer, int dimension = 0) =>
        index is not null && _sources.StartsAtZero(buffer) && IsBelow(index, Linear.LengthOf(buffer, dimension)) && IsAtMost(0, index);

    private void Learn(Linear sum)
    {
        int known = _seen.Count;
        Meet(sum);
        for (int next = known; next < _seen.Count; next++)
        {
            foreach (var premise in _sources.About(_seen[next], ref _testsTaken))
            {
                _waiting.Add(premise);
                Meet(premise.NotNegative);
                Array.ForEach(premise.Conditions, Meet);
            }
        }

        // One premise may show that the arithmetic of another does not wrap.
        bool grew = Accept(static premise => premise.Conditions.Length == 0) || _seen.Count > known;
        while (grew && _waiting.Count > 0)
        {
            grew = Accept(premise => Array.TrueForAll(premise.Conditions, Prove));
        }
    }

    private bool Accept(Predicate<Premise> holds)
    {
        int before = _waiting.Count;
        for (int i = 0; i < _waiting.Count; i++)
        {
            if (holds(_waiting[i]))
            {
                if (_waiting[i].NotNegative.IsSmall)
                {
                    _notNegative.Add(_waiting[i].NotNegative);
                }

                _waiting.RemoveAt(i--);
            }
        }

        return _waiting.Count < before;
    }

    private void Meet(Linear sum)
    {
        foreach (var term in sum.Terms)
        {
            if (_seen.Count < MostQuantities && term.Quantity.IndexIn(_seen) < 0)
            {
                _seen.Add(term.Quantity);
            }
        }
    }

    private bool Prove(Linear goal)
    {
        _steps = MostSteps;
        _used.Clear();
        return Search(goal);
    }

    /// <summary>Cancels the first term against each fact that bounds it on the right side, until the types alone settle the rest.</summary>
    [MethodImpl(Operations.Hot)]
    private bool Search(Linear goal)
    {
        if (!goal.IsSmall || --_steps < 0)
        {
            return false;
        }

        if (goal.Least >= 0 || goal.Terms.Length == 0)
        {
            return goal.Least >= 0;
        }

        var (quantity, factor) = goal.Terms[0];
        for (int i = 0; i < _notNegative.Count && _used.Count < DeepestProof; i++)
        {
            var fact = _notNegative[i];
            long other = fact.FactorOf(quantity);
            if (Math.Sign(other) == Math.Sign(factor) && !_used.Contains(fact))
            {
                // The goal is a whole number, so it only has to exceed -1.
                long scale = Math.Abs(other);
                _used.Add(fact);
                bool holds = Search((goal * scale) + (scale - 1) - (fact * Math.Abs(factor)));
                _used.RemoveAt(_used.Count - 1);
                if (holds)
                {
                    return true;
                }
            }
        }

        return Search(goal.WithFirstAtLeast());
    }
}
