using Headroom.Tool.Workloads;

namespace Headroom.Tool.Trials;

/// <summary>One quantity before and after some fixes.</summary>
/// <param name="Gain">Before ÷ after, pair by pair, so its interval is narrower than theirs.</param>
internal sealed record Change(Estimate Before, Estimate After, Estimate Gain);

/// <summary>What two or more pairs of runs show.</summary>
/// <param name="WallSeconds">Null for a duet, in which each run waits for the other.</param>
internal sealed record Comparison(int Pairs, Change CpuSeconds, Change? WallSeconds, Change AllocatedBytes)
{
    /// <summary>Less is not worth a change.</summary>
    public const double LeastGain = 1.01;

    private const double LeastAllocationGain = 1.05;
    private const double LeastSavedBytes = 1e6;

    /// <summary>What "no cost in time" has to rule out.</summary>
    private const double LargestLoss = 0.98;

    public bool SavesAllocation =>
        AllocatedBytes.Gain.Value > LeastAllocationGain
        && AllocatedBytes.Before.Value - AllocatedBytes.After.Value > LeastSavedBytes;

    /// <summary>Sound only if the pairs are fresh, and their number did not depend on what they showed.</summary>
    public bool ProvesGain => (ProvesLessTime || ProvesLessAllocation) && !ProvesLongerWait;

    private bool ProvesLessTime => CpuSeconds.Gain is { Low: > 1, Value: > LeastGain };

    private bool ProvesLessAllocation =>
        SavesAllocation && AllocatedBytes.Gain.Low > 1 && CpuSeconds.Gain.Low > LargestLoss;

    private bool ProvesLongerWait => WallSeconds?.Gain.High < 1;

    public static Comparison Of(IReadOnlyList<Pair> pairs, bool isDuet)
    {
        var wall = isDuet ? null : ChangeOf(cost => cost.WallSeconds);
        return new(pairs.Count, ChangeOf(cost => cost.CpuSeconds), wall, ChangeOf(cost => Math.Max(cost.Bytes, 1)));

        Change ChangeOf(Func<Cost, double> of) => new(
            Mean(pair => of(pair.Before)),
            Mean(pair => of(pair.After)),
            Mean(pair => of(pair.Before) / of(pair.After)));

        Estimate Mean(Func<Pair, double> value) => Estimate.OfLogs([.. pairs.Select(pair => Math.Log(value(pair)))]);
    }
}
