using System.Diagnostics;
using System.Globalization;
using System.Runtime;
using System.Runtime.CompilerServices;
using BenchmarkDotNet.Engines;
using BenchmarkDotNet.Jobs;
using BenchmarkDotNet.Reports;

namespace Headroom.Benchmarks.Timing;

/// <summary>What one process measured for one variant.</summary>
/// <param name="Gain">The median, over the passes, of the time of "before" divided by the time of this variant.</param>
internal sealed record Sample(double Nanoseconds, double Gain, double AllocatedBytes);

/// <summary>
/// Times one pair at one size in a process of its own, so that no other code shapes the JIT's profile.
/// </summary>
/// <remarks>
/// BenchmarkDotNet's runner times one method after another, and so turns any drift of the machine into a false gain.
/// This drives its engine directly instead, one short iteration of each variant in turn.
/// </remarks>
internal static class Sampler
{
    public const string Command = "sample";

    /// <summary>
    /// The runtime moves a method to its next tier after 30 calls. More passes than that with no JIT activity show that
    /// none is waiting.
    /// </summary>
    private const int Passes = 33;

    private static readonly TimeSpan Patience = TimeSpan.FromMinutes(2);

    public static Sample[] Launch(Host host, Pair pair, int size, int iterationMilliseconds)
    {
        string output = "";
        string[] arguments = [Command, pair.Id, $"{size}", $"{iterationMilliseconds}"];
        JitLog log = JitLog.Record(
            Path.Combine(Repository.Current.Artifacts, "sample.asm"),
            variables => output = host.Run(
                arguments, host.EnvironmentOf(pair), ["DOTNET_TC_CallCountingDelayMs=0", .. variables]));
        if (!pair.Variants.All(variant => log.IsOptimised(pair.Namespace(variant))))
        {
            throw new BenchmarkException(
                $"{pair.Id} did not reach optimised code on {host.Name}. "
                + "Is a debugger or a DOTNET_ variable in the way?");
        }

        return
        [
            .. from line in output.Split('\n', StringSplitOptions.RemoveEmptyEntries)
               let numbers = line.Split(' ').Select(text => double.Parse(text, CultureInfo.InvariantCulture)).ToList()
               select new Sample(numbers[0], numbers[1], numbers[2]),
        ];
    }

    /// <summary>The worker's side. It prints one line for each variant.</summary>
    public static void Work(Pair pair, int size, int iterationMilliseconds)
    {
        Series[] variants =
            [.. pair.Variants.Select(variant => new Series(pair.Create(variant, size), iterationMilliseconds * 1e6))];
        RunUntilJitIsIdle(variants);
        foreach (Series series in variants)
        {
            var gains = variants[0].Nanoseconds.Zip(series.Nanoseconds, (before, after) => before / after);
            (double time, double gain) = (Statistics.Median(series.Nanoseconds), Statistics.Median(gains));
            Console.WriteLine(FormattableString.Invariant($"{time} {gain} {series.AllocatedBytes()}"));
        }
    }

    /// <summary>
    /// Starts counting again whenever the JIT has compiled anything, so the passes that remain all ran final code.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static void RunUntilJitIsIdle(Series[] variants)
    {
        long start = Stopwatch.GetTimestamp();
        for (int pass = 0, idlePasses = 0; idlePasses < Passes; pass++)
        {
            long compiled = JitInfo.GetCompiledMethodCount();
            for (int turn = 0; turn < variants.Length; turn++)
            {
                variants[(pass + turn) % variants.Length].Iterate(idlePasses);
            }

            idlePasses = JitInfo.GetCompiledMethodCount() == compiled ? idlePasses + 1 : 0;
            if (idlePasses == 0 && Stopwatch.GetElapsedTime(start) > Patience)
            {
                throw new BenchmarkException(
                    "The JIT never came to rest. Does the workload compile code on every call?");
            }
        }
    }

    private sealed class Series(Workload workload, double iterationNanoseconds)
    {
        private readonly IEngine engine = CreateEngine(workload);
        private long calls = 1;

        public double[] Nanoseconds { get; } = new double[Passes];

        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        public void Iterate(int pass)
        {
            Measurement measurement = engine.RunIteration(
                new IterationData(IterationMode.Workload, IterationStage.Actual, pass + 1, calls, unrollFactor: 1));
            Nanoseconds[pass] = Math.Max(measurement.Nanoseconds, 1) / calls;
            calls = Math.Clamp((long)(iterationNanoseconds / Nanoseconds[pass]), 1, calls * 16);
        }

        public double AllocatedBytes()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            workload.Run(calls);
            return (double)(GC.GetAllocatedBytesForCurrentThread() - before) / calls;
        }

        private static IEngine CreateEngine(Workload workload) => new EngineFactory().CreateReadyToRun(new()
        {
            Host = new SilentHost(),
            TargetJob = Job.Default.WithUnrollFactor(1).WithGcForce(false),
            WorkloadActionUnroll = workload.Run,
            WorkloadActionNoUnroll = workload.Run,
            OverheadActionUnroll = _ => { },
            OverheadActionNoUnroll = _ => { },
            IterationSetupAction = Nothing,
            IterationCleanupAction = Nothing,
            Dummy1Action = Nothing,
            Dummy2Action = Nothing,
            Dummy3Action = Nothing,
        });

        private static void Nothing() { }
    }

    private sealed class SilentHost : IHost
    {
        public void SendError(string message) => throw new BenchmarkException(message);

        public void Write(string message) { }

        public void WriteLine() { }

        public void WriteLine(string message) { }

        public void SendSignal(HostSignal hostSignal) { }

        public void ReportResults(RunResults runResults) { }

        public void Dispose() { }
    }
}
