using Headroom.Tool.Trials;

namespace Headroom.Package.Tests.Tuning;

public sealed class DecisionTests
{
    private const int Seeds = 200;

    [Theory]
    [InlineData(0.013, true)]
    [InlineData(0.12, false)]
    public async Task Fixes_that_do_nothing_win_at_most_once_in_fifty_runs(double noise, bool isDuet) =>
        Assert.InRange(await ShareAsync(noise, isDuet, bench => Plant(bench, 1, 1, 1, 1, 1, 1)), 0, 0.02);

    [Theory]
    [InlineData(1.10, 0.013, true, 0.99)]
    [InlineData(1.05, 0.013, true, 0.95)]
    [InlineData(1.25, 0.12, false, 0.95)]
    public async Task A_planted_gain_is_found(double gain, double noise, bool isDuet, double least) =>
        Assert.InRange(await ShareAsync(noise, isDuet, bench => Plant(bench, 1, gain, 1)), least, 1);

    [Fact]
    public async Task Gains_too_small_to_see_alone_add_up()
    {
        double[] gains = [.. Enumerable.Repeat(1.005, 10)];
        Assert.InRange(await ShareAsync(0.013, isDuet: true, bench => Plant(bench, gains)), 0.95, 1);
    }

    [Fact]
    public async Task The_interval_holds_the_true_gain()
    {
        int held = 0;
        for (int seed = 0; seed < Seeds; seed++)
        {
            var bench = new FakeBench(seed);
            bench.Add(1.08);
            var gain = (await bench.TuneAsync()).Comparison!.CpuSeconds.Gain;
            held += gain.Low < 1.08 && 1.08 < gain.High && gain.High - gain.Low < 0.06 ? 1 : 0;
        }

        Assert.InRange(held, Seeds * 0.97, Seeds);
    }

    [Theory]
    [InlineData(true)]
    [InlineData(false)]
    public async Task One_loser_hides_no_winner(bool isKnownToRisk)
    {
        var bench = new FakeBench(seed: 1);
        Candidate[] winners = [bench.Add(1.1, share: 1), bench.Add(1.1, share: 1)];
        var loser = bench.Add(0.65, share: 1, canLose: isKnownToRisk);

        var (trials, comparison) = await bench.TuneAsync();

        Assert.Equal(winners, bench.Kept);
        Assert.Equal([loser], Assert.Single(trials, trial => trial.Outcome == Outcome.Slower).Fixes);
        Assert.InRange(comparison!.CpuSeconds.Gain.Value, 1.18, 1.24);
    }

    [Theory]
    [InlineData(1.1, 1.5)]
    [InlineData(1.5, 1.1)]
    public async Task Of_two_fixes_for_one_site_the_faster_is_kept(double hotter, double other)
    {
        var bench = new FakeBench(seed: 4);
        Candidate[] rivals = [bench.Add(hotter, share: 40), bench.Add(other, share: 20)];
        var elsewhere = bench.Add(1.2, share: 30);
        bench.Rivals.UnionWith(rivals);

        var (trials, comparison) = await bench.TuneAsync();

        var (winner, loser) = hotter > other ? (rivals[0], rivals[1]) : (rivals[1], rivals[0]);
        var kept = trials.Where(trial => trial.Outcome == Outcome.Kept).SelectMany(trial => trial.Fixes);
        Assert.Equal([winner, elsewhere], bench.Kept);
        Assert.Equal(bench.Kept, kept);
        Assert.Equal([loser], Assert.Single(trials, trial => trial.Outcome == Outcome.Refused).Fixes);
        Assert.InRange(comparison!.CpuSeconds.Gain.Value, 1.75, 1.85);
    }

    [Fact]
    public async Task A_large_gain_carries_no_fix_along_that_can_lose()
    {
        var bench = new FakeBench(seed: 2);
        var winner = bench.Add(2, share: 1);
        bench.Add(0.9, share: 1, canLose: true);
        await bench.TuneAsync();
        Assert.Equal([winner], bench.Kept);
    }

    [Fact]
    public async Task A_fix_that_changes_the_output_or_fails_the_tests_is_singled_out_as_a_fault()
    {
        var bench = new FakeBench(seed: 3);
        Candidate[] fixes = [.. Enumerable.Range(0, 4).Select(_ => bench.Add(1.2, share: 1))];
        bench.ChangeOutput.Add(fixes[1]);
        bench.FailTests.Add(fixes[2]);

        var (trials, _) = await bench.TuneAsync();

        Assert.Equal([fixes[0], fixes[3]], bench.Kept);
        Assert.Equal(
            [(fixes[1], "changed the output"), (fixes[2], "failed --test")],
            trials.Where(trial => trial.Outcome == Outcome.Fault).Select(fault => (fault.Fixes[0], fault.Reason)));
    }

    [Theory]
    [InlineData(1.0, 0.8, 1.0)]
    [InlineData(0.95, 0.0, 0.0)]
    public async Task Less_allocation_wins_only_at_no_cost_in_time(double gain, double least, double most) =>
        Assert.InRange(await ShareAsync(0.013, true, bench => bench.Add(gain, allocationGain: 2)), least, most);

    [Theory]
    [InlineData(1.5)]
    [InlineData(4)]
    public async Task The_budget_is_kept_and_so_is_what_was_proved_in_it(double minutes)
    {
        var bench = new FakeBench(seed: 4);
        Candidate[] fixes = [.. Enumerable.Range(0, 40).Select(_ => bench.Add(1.1, canLose: true))];

        var (trials, comparison) = await bench.TuneAsync(minutes);

        Assert.InRange(bench.Elapsed.TotalMinutes, minutes * 0.8, minutes);
        Assert.True(comparison!.ProvesGain);
        Assert.Equal(fixes[..bench.Kept.Count], bench.Kept);
        Assert.Equal(fixes.Length - bench.Kept.Count, trials.Count(trial => trial.Outcome == Outcome.OutOfTime));
    }

    [Fact]
    public void Less_CPU_time_is_no_gain_if_the_wait_grows()
    {
        Pair[] pairs = [.. new[] { 0, 0.01, 0.02, 0.03 }.Select(x => new Pair(new(4, 2, 1), new(3 + x, 3 + x, 1)))];
        Assert.True(Comparison.Of(pairs, isDuet: true).ProvesGain);
        Assert.False(Comparison.Of(pairs, isDuet: false).ProvesGain);
    }

    [Theory]
    [InlineData(2, 9.925)]
    [InlineData(13, 3.012)]
    [InlineData(39, 2.708)]
    public void The_interval_is_that_of_Students_t(int degrees, double quantile) =>
        Assert.Equal(quantile, Math.Log(Estimate.OfLogs([0], deviation: 1, degrees).High), tolerance: 0.003);

    private static void Plant(FakeBench bench, params double[] gains) => Array.ForEach(gains, gain => bench.Add(gain));

    /// <summary>How often a program's fixes are proved to gain.</summary>
    private static async Task<double> ShareAsync(double noise, bool isDuet, Action<FakeBench> plant)
    {
        int wins = 0;
        for (int seed = 0; seed < Seeds; seed++)
        {
            var bench = new FakeBench(seed, noise, isDuet);
            plant(bench);
            bool hasWon = (await bench.TuneAsync()).Comparison is { ProvesGain: true };
            Assert.Equal(hasWon, bench.Kept is not []);
            wins += hasWon ? 1 : 0;
        }

        return (double)wins / Seeds;
    }
}
