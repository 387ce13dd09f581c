namespace Headroom.Tool.Workloads;

/// <summary>Tells the user why a workload cannot be profiled or timed.</summary>
internal static class Fitness
{
    public const string NotDotNet =
        "No .NET process ran the project's code. The workload must start it from the copy of the tree, by a relative "
        + "path, on .NET Core 3.1 or later.";

    /// <summary>The JIT's warm-up fills a shorter run.</summary>
    private const double LeastSeconds = 1;

    /// <param name="limit">The time that the run was given.</param>
    public static void RequireSuccess(Run run, TimeSpan limit)
    {
        if (run.ExitCode is null)
        {
            throw new UserException(
                $"The workload did not end within {limit.TotalSeconds:0} s. It must end by itself, with no input. "
                + "If it only needs longer, raise --budget.");
        }

        if (run.Failure is { } failure)
        {
            throw new UserException($"The workload, which gets no input, {failure}");
        }
    }

    /// <param name="working">For how many seconds its threads were at work.</param>
    public static void RequireEnoughWork(double working, double elapsed)
    {
        if (Math.Min(2 * working, elapsed) >= LeastSeconds)
        {
            return;
        }

        throw new UserException(elapsed >= LeastSeconds && elapsed > 5 * working
            ? $"The workload mostly waits: it worked for {working:0.0} s of {elapsed:0.0} s. No fix shortens a wait."
            : $"The workload is too short: it worked for {working:0.0} s. Give it some seconds of work, by arguments "
                + "and not by input.");
    }
}
