using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Semantics;

/// <summary>Proves an inequality between <see cref="EntryValues"/> by proving it at each of their sources.</summary>
internal sealed class EntryRanges(IOperation point, bool assumeZeroBased)
{
    /// <summary>A proof at a source asks for more of them, so their total is limited.</summary>
    private const int MostProofs = 200;

    private readonly Dictionary<IOperation, bool> _hasSources = [];
    private readonly Dictionary<EntrySource, Ranges> _ranges = [];
    private readonly List<(AffineExpression Goal, bool Holds)> _answers = [];

    private int HopsLeft { get; init; } = EntryValues.MostHops;

    private StrongBox<int> ProofsLeft { get; init; } = new(MostProofs);

    /// <summary>Whether other members decide the unknown.</summary>
    public bool Knows(SymbolicValue unknown)
    {
        var use = unknown.Operation;
        return _hasSources.TryGetValue(use, out bool known)
            ? known
            : _hasSources[use] = HopsLeft > 0 && EntryValues.SourcesOf([use], point).Count > 0;
    }

    /// <summary>Whether a sum of unknowns that this <see cref="Knows"/> is not negative.</summary>
    public bool Proves(AffineExpression goal)
    {
        if (_answers.FindIndex(answer => answer.Goal.IsSameAs(goal)) is >= 0 and int earlier)
        {
            return _answers[earlier].Holds;
        }

        var sources = EntryValues.SourcesOf([.. goal.Terms.Select(term => term.SymbolicValue.Operation)], point);
        bool holds = sources.Count > 0
            && sources.All(source => --ProofsLeft.Value >= 0 && RangesAt(source).IsAtMost(0, goal));
        _answers.Add((goal, holds));
        return holds;
    }

    private Ranges RangesAt(EntrySource source)
    {
        if (!_ranges.TryGetValue(source, out var ranges))
        {
            var further = new EntryRanges(source.Point, assumeZeroBased)
            {
                HopsLeft = HopsLeft - 1,
                ProofsLeft = ProofsLeft,
            };
            _ranges[source] = ranges = new(new RangeSources(source.Point, assumeZeroBased, source), further);
        }

        return ranges;
    }
}
