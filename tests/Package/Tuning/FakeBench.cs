using Headroom.Analyzers.Core;
using Headroom.CodeFixes.Engine;
using Headroom.Tool.Profiling;
using Headroom.Tool.Trials;

namespace Headroom.Package.Tests.Tuning;

/// <summary>A program whose fixes have known effects, measured with seeded noise on a clock of its own.</summary>
/// <param name="noise">The deviation of one pair's log gain.</param>
internal sealed class FakeBench(int seed, double noise = 0.013, bool isDuet = true) : TimeProvider, IBench
{
    private const double RunSeconds = 3;

    private readonly Random _random = new(seed);
    private readonly Dictionary<Candidate, (double Gain, double AllocationGain)> _effects = [];
    private List<Candidate> _staged = [];
    private TimeSpan _now;

    public List<Candidate> Kept { get; private set; } = [];

    public HashSet<Candidate> ChangeOutput { get; } = [];

    public HashSet<Candidate> FailTests { get; } = [];

    /// <summary>Fixes of one site, of which only the first to be applied remains.</summary>
    public HashSet<Candidate> Rivals { get; } = [];

    public bool IsDuet => isDuet;

    public TimeSpan StageTime => TimeSpan.FromSeconds(4);

    public TimeSpan PairTime => TimeSpan.FromSeconds(2 * RunSeconds);

    public TimeSpan Elapsed => _now;

    public override long TimestampFrequency => TimeSpan.TicksPerSecond;

    public override long GetTimestamp() => _now.Ticks;

    public Candidate Add(double gain, double share = 10, bool canLose = false, double allocationGain = 1)
    {
        string name = $"M:Fix{_effects.Count}";
        var finding = new ReportedFinding { Id = name, RuleId = "HR1001", Payoff = canLose ? Payoff.CanLose : default };

        // Members with the very same shares count as one.
        var member = new Member("App", name, name, "App.cs", 1, new(share - (_effects.Count / 1000.0), 0, 0));
        var fix = new Candidate(finding, member, FixKind.Proven);
        _effects[fix] = (gain, allocationGain);
        return fix;
    }

    /// <summary>Searches and confirms, as the tuner does.</summary>
    public async Task<(List<Trial> Trials, Comparison? Comparison)> TuneAsync(double minutes = 10)
    {
        var budget = new Budget(TimeSpan.FromMinutes(minutes), this, default);
        var search = new Search(this, budget, Noise.Guess(isDuet));
        var confirmation = new Confirmation(this, budget);
        bool hasKept = await search.RunAsync([.. _effects.Keys], confirmation.Reserve);
        foreach (var displaced in search.Trials.FindAll(trial => trial.Reason == HotFixes.Displaced))
        {
            await search.ChallengeAsync(displaced.Fixes[0], confirmation.Reserve);
        }

        return (search.Trials, hasKept ? await confirmation.RunAsync(TimeSpan.Zero) : null);
    }

    public Task<Dictionary<Candidate, string>> StageAsync(IReadOnlyList<Candidate> fixes, CancellationToken _)
    {
        _now += StageTime;
        Stage([.. Kept, .. fixes]);
        return Task.FromResult(fixes.Except(_staged).ToDictionary(fix => fix, _ => HotFixes.Displaced));
    }

    public Task<List<Trial>> StageFirstAsync(Candidate fix, IEnumerable<Trial> kept, CancellationToken _)
    {
        _now += StageTime;
        Stage([fix, .. Kept]);
        var steps = kept.Select(step => step with { Fixes = [.. step.Fixes.Intersect(_staged)] });
        return Task.FromResult<List<Trial>>([new([fix], Outcome.Kept), .. steps]);
    }

    public Task StageAllAsync(CancellationToken _)
    {
        _now += StageTime;
        (_staged, Kept) = (Kept, []);
        return Task.CompletedTask;
    }

    public Task<Pair> MeasureAsync(CancellationToken _)
    {
        _now += PairTime;
        return _staged.Exists(ChangeOutput.Contains)
            ? throw new FaultException("changed the output")
            : Task.FromResult(new Pair(Run(Kept), Run(_staged)));
    }

    public Task<IReadOnlyList<FileEdit>> KeepAsync(CancellationToken _)
    {
        Kept = _staged.Exists(FailTests.Contains) ? throw new FaultException("failed --test") : _staged;
        return Task.FromResult<IReadOnlyList<FileEdit>>([]);
    }

    private void Stage(List<Candidate> fixes) => _staged = [.. fixes.Except(fixes.Where(Rivals.Contains).Skip(1))];

    private Headroom.Tool.Workloads.Cost Run(List<Candidate> fixes)
    {
        double normal = Math.Sqrt(-2 * Math.Log(1 - _random.NextDouble())) * Math.Cos(Math.Tau * _random.NextDouble());
        double seconds = fixes.Aggregate(RunSeconds, (time, fix) => time / _effects[fix].Gain);
        double bytes = fixes.Aggregate(1e9, (all, fix) => all / _effects[fix].AllocationGain);
        seconds *= Math.Exp(normal * noise / Math.Sqrt(2));
        return new(seconds, seconds, bytes);
    }
}
