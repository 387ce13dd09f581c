using Headroom.Tool.Workloads;

namespace Headroom.Tool.Trials;

/// <summary>One run of the code without some fixes, and one with them.</summary>
internal sealed record Pair(Cost Before, Cost After)
{
    /// <summary>Positive if the fixes save CPU time.</summary>
    public double LogGain => Math.Log(Before.CpuSeconds / After.CpuSeconds);
}
