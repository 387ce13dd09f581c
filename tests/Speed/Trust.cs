using Headroom.CodeFixes.Engine;
using Headroom.Tool.Trials;
using Headroom.Tool.Workloads;
using Headroom.Tool.Workspace;
using Runner = Headroom.Tool.Workloads.Runner;
using Trial = Headroom.Tool.Trials.Trial;

namespace Headroom.Speed;

/// <summary>
/// Puts the decisions of <c>tune</c> to real runs of a program whose one "fix" takes a known part of its work away.
/// </summary>
internal sealed class Trust(Runner runner, int iterationsAfter) : IBench
{
    private const int Iterations = 1_000;

    private static readonly Candidate Fix = new(new(), new("", "", "", "", 0, new(50, 0, 0)), FixKind.Proven);

    private bool _isReversed;

    public bool IsDuet => true;

    public TimeSpan StageTime => TimeSpan.Zero;

    public TimeSpan PairTime => TimeSpan.FromSeconds(3);

    public static async Task MeasureAsync(Targets targets)
    {
        using var scratch = new Scratch();
        var runner = new Runner(scratch, [typeof(Trust).Assembly.GetName().Name!]);
        bool isDone = false;
        var otherCores = Task.WhenAll(Enumerable.Range(1, Environment.ProcessorCount - 1).Select(_ => Task.Run(() =>
        {
            while (!Volatile.Read(ref isDone))
            {
                Work(1);
            }
        })));
        double share = await ShareOfLoopAsync(runner);
        targets.AtMost(4, 20 - await WinsAsync(runner, 1.05, share, runs: 20), "misses in 20 runs of a 5% gain");
        targets.AtMost(1, 20 - await WinsAsync(runner, 1.10, share, runs: 20), "misses in 20 runs of a 10% gain");
        targets.AtMost(1, await WinsAsync(runner, 1, share, runs: 50), "false winners in 50 runs on unchanged code");
        Volatile.Write(ref isDone, true);
        await otherCores;
    }

    /// <summary>The workload: it allocates, hashes and sorts, as programs do.</summary>
    public static int Work(int iterations)
    {
        int sum = 0;
        for (int i = 0; i < iterations; i++)
        {
            var words = Enumerable.Range(0, 3000).Select(number => $"{number * 7919 % 2003}").ToHashSet();
            sum += words.Order(StringComparer.Ordinal).ToArray().Length;
        }

        return sum;
    }

    public Task<Dictionary<Candidate, string>> StageAsync(IReadOnlyList<Candidate> fixes, CancellationToken _) =>
        Task.FromResult(new Dictionary<Candidate, string>());

    public Task<List<Trial>> StageFirstAsync(Candidate fix, IEnumerable<Trial> kept, CancellationToken _) =>
        Task.FromResult<List<Trial>>([new([fix], Outcome.Kept), .. kept]);

    public Task StageAllAsync(CancellationToken _) => Task.CompletedTask;

    public Task<IReadOnlyList<FileEdit>> KeepAsync(CancellationToken _) => Task.FromResult<IReadOnlyList<FileEdit>>([]);

    public async Task<Pair> MeasureAsync(CancellationToken cancellation)
    {
        Launch before = LaunchOf(Iterations), after = LaunchOf(iterationsAfter);
        _isReversed = !_isReversed;
        var (first, second) = await runner.RunDuetAsync(
            _isReversed ? after : before, _isReversed ? before : after, TimeSpan.FromMinutes(5), cancellation);
        return _isReversed ? new(second.Cost!.Value, first.Cost!.Value) : new(first.Cost!.Value, second.Cost!.Value);
    }

    private static Launch LaunchOf(int iterations) =>
        new(Environment.CurrentDirectory, ["dotnet", typeof(Trust).Assembly.Location, "work", $"{iterations}"])
        {
            // As in a duet, so that the JIT works alike where the benchmark has only one core.
            Variables = new Dictionary<string, string> { ["DOTNET_PROCESSOR_COUNT"] = "2" },
        };

    /// <summary>The part of a run that fewer iterations save, without a duet. The rest is start-up and JIT.</summary>
    private static async Task<double> ShareOfLoopAsync(Runner runner)
    {
        List<double> ratios = [];
        while (ratios.Count < 21)
        {
            ratios.Add(await SecondsAsync(Iterations * 3) / await SecondsAsync(Iterations));
        }

        return (Targets.Median(ratios) - 1) / 2;

        async Task<double> SecondsAsync(int iterations) =>
            (await runner.RunAsync(LaunchOf(iterations), TimeSpan.FromMinutes(5), default)).Cost!.Value.CpuSeconds;
    }

    private static async Task<int> WinsAsync(Runner runner, double gain, double shareOfLoop, int runs)
    {
        int iterations = (int)(Iterations * (1 - ((1 - (1 / gain)) / shareOfLoop)));
        List<Estimate> proved = [];
        for (int run = 0; run < runs; run++)
        {
            var bench = new Trust(runner, iterations);
            var budget = new Budget(TimeSpan.FromMinutes(10), TimeProvider.System, default);
            var confirmation = new Confirmation(bench, budget);
            if (await new Search(bench, budget, Noise.Guess(isDuet: true)).RunAsync([Fix], confirmation.Reserve)
                && await confirmation.RunAsync(TimeSpan.Zero) is { ProvesGain: true } comparison)
            {
                proved.Add(comparison.CpuSeconds.Gain);
            }
        }

        double median = proved is [] ? 1 : Targets.Median(proved.Select(found => found.Value));
        int holding = proved.Count(found => found.Low < gain && gain < found.High);
        Console.WriteLine($"Planted {gain:F2}: {proved.Count} wins with a median of {median:F3}, {holding} hold it");
        return proved.Count;
    }
}
