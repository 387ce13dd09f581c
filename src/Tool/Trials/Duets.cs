using Headroom.Tool.Profiling;
using Headroom.Tool.Workloads;

namespace Headroom.Tool.Trials;

/// <summary>Decides whether two runs of a workload may share one core at the same time.</summary>
internal static class Duets
{
    /// <summary>Above this ratio of CPU time to wall time, more than the JIT works beside the main thread.</summary>
    private const double MostParallelism = 1.5;

    /// <param name="declared">What the user said with <c>--duet</c> or <c>--no-duet</c>.</param>
    /// <returns>A clause that says why not, or null if they may.</returns>
    public static string? Objection(bool? declared, WorkloadRequest request, Trace trace, Cost cost) => declared switch
    {
        false => "--no-duet says so",
        _ when !Runner.CanPin => "this system cannot keep a process on one core",
        true => null,
        _ when request.Command is not null => "a command may share files or ports. If it does not, pass --duet",
        _ when trace.SharedResource is { } shared =>
            $"the workload uses {shared}. If two runs of it cannot clash, pass --duet",
        _ when cost.CpuSeconds > MostParallelism * cost.WallSeconds => "the workload uses several cores",
        _ => null,
    };
}
