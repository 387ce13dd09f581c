using System.Diagnostics;

namespace Pairs.Guidance.Timestamp.After;

internal sealed class Workload
{
    public bool Run()
    {
        long started = Stopwatch.GetTimestamp();
        return Stopwatch.GetElapsedTime(started) >= TimeSpan.Zero;
    }
}
