using Headroom.Benchmarks.Reports;
using Headroom.Benchmarks.Results;

namespace Headroom.Benchmarks.Timing;

/// <summary>What a fix must achieve at the largest size of its pair.</summary>
internal static class Goal
{
    private const double Share = 0.9;

    /// <summary>Says how a pair falls short in one run, or returns null if it does not.</summary>
    public static string? Miss(Pair pair, IReadOnlyDictionary<string, PairTiming> byRuntime)
    {
        if (!pair.HasRule || byRuntime.Count == 0)
        {
            return null;
        }

        // The SIMD rules make code portable, and need no gain on the architecture that it was written for.
        bool needsGain = !pair.Group.StartsWith("HR5", StringComparison.Ordinal);
        if (needsGain && !byRuntime.Values.Any(timing => Gains(timing.Cases[^1])))
        {
            return "the fix is neither faster nor allocates less";
        }

        if (byRuntime.GetValueOrDefault(Host.Net10)?.Cases[^1] is not { } measured)
        {
            return null;
        }

        // A target comes from one processor. Where it does not reproduce, this run's hand-written variant counts.
        double[] references = [pair.Info.Target, measured.GainByHand ?? 0];
        double reference = references.Where(gain => gain > 0).DefaultIfEmpty().Min();
        if (measured.Gain + measured.Margin >= Share * reference)
        {
            return null;
        }

        string miss = $"{Cells.Gain(measured)} is under 90% of {Cells.Ratio(reference)}";
        return measured.GainByHand is null
            ? $"{miss}. Improve the fix, or add {pair.Name}.ByHand.cs to show what this processor allows"
            : miss;
    }

    private static bool Gains(CaseTiming timing) =>
        timing.IsFaster || timing.AllocatedBytes.After < timing.AllocatedBytes.Before;
}
