using System.Diagnostics;

namespace Pairs.Guidance.Timestamp.Before;

[Pair("`Stopwatch.GetTimestamp` for `StartNew`")]
internal sealed class Workload
{
    public bool Run()
    {
        Stopwatch watch = Stopwatch.StartNew();
        return watch.Elapsed >= TimeSpan.Zero;
    }
}
