namespace Headroom.Benchmarks.Tests;

public sealed class TimingTests
{
    [Fact]
    public void TheErrorIsAStudentIntervalOfTheLogarithms()
    {
        // The logarithms are 0, ln 2 and 2 ln 2, and t(0.975, 2) is 4.3027.
        (double mean, double error) = Statistics.Estimate([1, 2, 4]);
        Assert.Equal(2, mean, 6);
        Assert.Equal((2 * Math.Pow(2, 4.3027 / Math.Sqrt(3))) - 2, error, 2);
    }

    [Theory]
    [InlineData(false, 2.0, 2.0, 2.0)]
    [InlineData(true, 2.0, 2.1, 2.0, 1.9)]
    [InlineData(false, 2.0, 2.1, 2.0, 1.2)]
    [InlineData(true, 2.0, 2.1, 2.0, 1.2, 3.0, 1.0, 3.0, 1.0)]
    public void AWideErrorCallsForMoreLaunchesUpToALimit(bool enough, params double[] gains) =>
        Assert.Equal(enough, Effort.Quick.IsSatisfiedBy(gains));

    [Fact]
    public void OneRunClaimsNoError() =>
        Assert.Equal("2.00×", Cells.Gain(Samples.Case(2, Statistics.Estimate([2]).Error)));

    [Theory]
    [InlineData("HR1004", 2.7, 3.0, null, true)]
    [InlineData("HR1004", 2.6, 3.0, null, false)]
    [InlineData("HR1004", 2.0, 3.0, 2.1, true)]
    [InlineData("HR1004", 2.0, 3.0, 2.5, false)]
    [InlineData("HR1004", 2.0, 0.0, 2.5, false)]
    [InlineData("HR1004", 1.0, 0.0, 1.0, false)]
    [InlineData("HR5001", 1.0, 1.0, null, true)]
    [InlineData("HR5001", 0.8, 1.0, null, false)]
    [InlineData("Guidance", 0.5, 0.0, null, true)]
    public void AFixMustReachNineTenthsOfItsReference(
        string group, double gain, double target, double? byHand, bool passes) =>
        Assert.Equal(passes, Miss(Samples.Pair(group, target), Samples.Case(gain, byHand: byHand)) is null);

    [Fact]
    public void FewerBytesOrAGainOnNet8AloneCounts()
    {
        Assert.Null(Miss(Samples.Pair(), Samples.Case(1, bytesSaved: 24)));
        Assert.Null(Miss(Samples.Pair(), Samples.Case(1), net8: Samples.Case(1.4)));
        Assert.NotNull(Miss(Samples.Pair(), Samples.Case(1.1, error: 0.2)));
    }

    [Theory]
    [InlineData("Tier1", true)]
    [InlineData("Tier0", false)]
    [InlineData("Instrumented Tier0", false)]
    [InlineData("Tier1-OSR", false)]
    [InlineData("MinOpts", false)]
    public void OnlyTheFinalTierCountsAsOptimised(string tier, bool optimised)
    {
        const string Method = "P.Before.Workload:Run():int:this";
        var log = new JitLog(Listing(Method, "Tier0", 9) + Listing(Method, tier, 9));
        Assert.Equal(optimised, log.IsOptimised("P.Before"));
    }

    [Fact]
    public void CodeSizeLeavesOutSetUpAndOtherVariants()
    {
        string[] methods =
        [
            "P.After.Workload:Run():int:this",
            "P.After.Scores:Ranked(int[]):int[]",
            "P.After.Workload+<>c:<Run>b__1_0(int):int:this",
            "P.After.Workload:.ctor(int):this",
            "P.After.Workload+<>c:<.ctor>b__2_0():int:this",
            "P.After.Scores:.cctor()",
            "P.Before.Scores:Ranked(int[]):int[]",
        ];
        var log = new JitLog(string.Concat(methods.Select((method, i) => Listing(method, "FullOpts", 1 << i))));
        Assert.Equal(1 + 2 + 4, log.CodeBytes("P.After"));
    }

    [Fact]
    public void AWorkerReachesOptimisedCodeAndCountsBytes()
    {
        Pair pair = Pair.Select(["HR1004.Numbers"])[0];
        Sample[] samples = Sampler.Launch(Host.Current, pair, size: 30, iterationMilliseconds: 1);
        (Sample before, Sample after) = (samples[(int)Variant.Before], samples[(int)Variant.After]);
        Assert.Equal(1, before.Gain);
        Assert.InRange(after.AllocatedBytes, 30 * sizeof(int), before.AllocatedBytes - 1);
    }

    [Theory]
    [InlineData("HR9999", "No pair matches 'HR9999'")]
    [InlineData("--fast", "It takes: --quick, --net8")]
    [InlineData("--net8", "needs the folder")]
    public void ABadArgumentIsExplained(string argument, string message)
    {
        var error = Assert.Throws<BenchmarkException>(() => new Options([argument], Options.Quick, Options.Net8));
        Assert.Contains(message, error.Message);
    }

    private static string Listing(string method, string tier, int bytes) =>
        $"; Assembly listing for method {method} ({tier})\n; optimized code\n\n       ret\n\n"
        + $"; Total bytes of code {bytes}\n\n";

    private static string? Miss(Pair pair, CaseTiming net10, CaseTiming? net8 = null) =>
        Goal.Miss(pair, new Dictionary<string, PairTiming>
        {
            [Host.Net10] = Samples.Timing(pair.Id, net10),
            [Host.Net8] = Samples.Timing(pair.Id, net8 ?? net10),
        });
}
