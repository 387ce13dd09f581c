using System.Diagnostics;
using Headroom.Tool.Reports;
using Headroom.Tool.Workloads;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Trials;

/// <summary>Builds and runs the versions of the user's program, in two copies of the tree.</summary>
/// <param name="test">The words of the user's test command, or null.</param>
internal sealed class Bench(UserProgram program, string[]? test, Budget budget, IProgress<string> progress) : IBench
{
    /// <summary>A budget holds at least this many runs, or nothing could be proved in it.</summary>
    private const int FewestRuns = 8;

    private readonly Runner _runner = new(program.Scratch, program.Assemblies);
    private readonly HashSet<Solution> _tested = [program.Solution];
    private TreeCopy _staged = null!;
    private TimeSpan _buildTime;
    private TimeSpan _testTime;
    private string _step = "";
    private int _pairs;

    public bool IsDuet { get; set; }

    public TimeSpan StageTime => _buildTime + (_testTime / 2);

    public TimeSpan PairTime { get; private set; }

    /// <summary>The time after which a run counts as hanging.</summary>
    public TimeSpan RunLimit { get; private set; } = budget.Total / FewestRuns * 2;

    public TreeCopy Kept { get; private set; } = null!;

    public Workload Workload { get; private set; } = null!;

    public Behaviour Behaviour { get; private set; } = null!;

    /// <summary>Builds the original in both copies, and runs it in each to learn what it does.</summary>
    /// <returns>Those two runs.</returns>
    public async Task<Pair> StartAsync(CancellationToken cancellation)
    {
        progress.Report("Building two copies for Release");
        long start = Stopwatch.GetTimestamp();
        var copies = await Task.WhenAll(program.CopyAsync(cancellation), program.CopyAsync(cancellation));
        (Kept, _staged, _buildTime) = (copies[0], copies[1], Stopwatch.GetElapsedTime(start) / 2);
        Workload = await Workload.CreateAsync(program, Kept, cancellation);

        progress.Report("Running the original");
        var first = await RunOriginalAsync(Kept, cancellation);
        var second = await RunOriginalAsync(_staged, cancellation);
        Behaviour = new(first);
        Behaviour.Learn(second);
        var pair = new Pair(first.Cost!.Value, second.Cost!.Value);
        PairTime = TimeSpan.FromSeconds(pair.Before.WallSeconds + pair.After.WallSeconds);
        RunLimit = TimeSpan.FromSeconds(20) + (PairTime * 5);
        return await TestFailureAsync(Kept, budget.Total, cancellation) is { } failure
            ? throw new UserException($"With no fix applied, the --test command {failure}")
            : pair;
    }

    public async Task<Dictionary<Candidate, string>> StageAsync(
        IReadOnlyList<Candidate> fixes, CancellationToken cancellation)
    {
        progress.Report(_step = $"Trying {fixes.Describe()}");
        long start = Stopwatch.GetTimestamp();
        var (solution, refused) = await HotFixes.ApplyAsync(Kept.Solution, fixes, cancellation);
        if (refused.Count == fixes.Count)
        {
            return refused;
        }

        await BuildStagedAsync(solution, cancellation);
        _buildTime = (_buildTime + Stopwatch.GetElapsedTime(start)) / 2;
        return refused;
    }

    public async Task<List<Trial>> StageFirstAsync(
        Candidate fix, IEnumerable<Trial> kept, CancellationToken cancellation)
    {
        progress.Report(_step = $"Trying {new[] { fix }.Describe()} in place of a kept fix");
        var solution = program.Solution;
        List<Trial> steps = [];
        foreach (var step in kept.Prepend(new([fix], Outcome.Kept)))
        {
            var (next, refused) = await HotFixes.ApplyAsync(solution, step.Fixes, cancellation);
            if (refused.ContainsKey(fix))
            {
                return [];
            }

            var edits = await Edits.BetweenAsync(solution, next);
            steps.Add(step with { Fixes = [.. step.Fixes.Except(refused.Keys)], Edits = edits });
            solution = next;
        }

        await BuildStagedAsync(solution, cancellation);
        return steps;
    }

    public async Task StageAllAsync(CancellationToken cancellation)
    {
        progress.Report(_step = "Measuring the kept fixes afresh");
        (Kept, _staged) = (_staged, Kept);
        await Kept.BuildAsync(program.Solution, cancellation);
    }

    public async Task<Pair> MeasureAsync(CancellationToken cancellation)
    {
        progress.Report(_step);
        long start = Stopwatch.GetTimestamp();

        // Whichever starts first may have an edge, so they take turns.
        var (before, after) = _pairs++ % 2 == 0
            ? await RunBothAsync(Kept, _staged, cancellation)
            : Reversed(await RunBothAsync(_staged, Kept, cancellation));
        if (before is not { Failure: null, Cost: { } cost })
        {
            string advice = IsDuet ? " Two of it ran at once: try --no-duet." : "";
            throw new UserException($"A run of code that worked before {before.Failure ?? "did nothing"}.{advice}");
        }

        Behaviour.Learn(before);
        if (Behaviour.DifferenceOf(after) is { } difference)
        {
            throw new FaultException(difference);
        }

        PairTime = (PairTime + Stopwatch.GetElapsedTime(start)) / 2;
        return new(cost, after.Cost!.Value);

        static (Run, Run) Reversed((Run First, Run Second) runs) => (runs.Second, runs.First);
    }

    public async Task<IReadOnlyList<FileEdit>> KeepAsync(CancellationToken cancellation)
    {
        var limit = TimeSpan.FromMinutes(1) + (_testTime * 5);
        if (!_tested.Contains(_staged.Solution) && await TestFailureAsync(_staged, limit, cancellation) is { } failure)
        {
            throw new FaultException($"failed --test, which {failure}");
        }

        _tested.Add(_staged.Solution);
        (Kept, _staged) = (_staged, Kept);
        return await Edits.BetweenAsync(_staged.Solution, Kept.Solution);
    }

    private async Task BuildStagedAsync(Solution solution, CancellationToken cancellation)
    {
        try
        {
            await _staged.BuildAsync(solution, cancellation);
        }
        catch (UserException problem)
        {
            throw new FaultException($"broke the build. {problem.Message}");
        }
    }

    private async Task<Run> RunOriginalAsync(TreeCopy copy, CancellationToken cancellation)
    {
        var run = await _runner.RunAsync(Workload.In(copy), RunLimit, cancellation);
        Fitness.RequireSuccess(run, RunLimit);
        var cost = run.Cost ?? throw new UserException(Fitness.NotDotNet);
        Fitness.RequireEnoughWork(cost.CpuSeconds, cost.WallSeconds);
        return run;
    }

    private async Task<(Run, Run)> RunBothAsync(TreeCopy first, TreeCopy second, CancellationToken cancellation) =>
        IsDuet
            ? await _runner.RunDuetAsync(Workload.In(first), Workload.In(second), RunLimit, cancellation)
            : (await _runner.RunAsync(Workload.In(first), RunLimit, cancellation),
                await _runner.RunAsync(Workload.In(second), RunLimit, cancellation));

    private async Task<string?> TestFailureAsync(TreeCopy copy, TimeSpan limit, CancellationToken cancellation)
    {
        if (test is null)
        {
            return null;
        }

        progress.Report("Running the tests");
        long start = Stopwatch.GetTimestamp();
        var run = await _runner.RunAsync(Workload.In(copy, test), limit, cancellation);
        _testTime = run.Failure is null ? Stopwatch.GetElapsedTime(start) : _testTime;
        return run.Failure;
    }
}
