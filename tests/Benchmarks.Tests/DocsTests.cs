namespace Headroom.Benchmarks.Tests;

/// <summary>Holds the docs, the stored results and the pairs against each other.</summary>
public sealed class DocsTests
{
    private static readonly Repository Repository = Repository.Current;
    private readonly StoredResults results = StoredResults.Of(Repository);

    [Fact]
    public void ExamplesTablesAndChartAreUpToDate() => AssertNone(
        "Run the docs command for",
        Pages.OutOfDate(Repository).Select(file => Path.GetFileName(file.Path)));

    [Fact]
    public void EveryPairIsMeasuredOnX64() => AssertNone(
        "Run the measure command for",
        Pair.All.Select(pair => pair.Id).Except(results.X64Net10.Keys));

    [Fact]
    public void EveryLoopAndSimdRuleHasItsArm64Evidence() => AssertNone(
        "Run arm64.sh --record for",
        Pair.All.Where(pair => pair.NeedsArm64Evidence).Select(pair => pair.Id).Except(results.Arm64Code.Keys));

    [Fact]
    public void NoPairHasChangedSinceItWasMeasured() => AssertNone(
        "Run the measure command and arm64.sh --record again for",
        from pair in Pair.All
        let source = Repository.Fingerprint(pair)
        where results.OnX64(pair).Concat(results.OnArm64(pair)).Any(result => result.Origin.Source != source)
        select pair.Id);

    [Fact]
    public void EveryRuleHasAReferenceToReach() => AssertNone(
        "Give a pair a Target or a ByHand variant in",
        from pair in Pair.All
        where pair.HasRule
        group pair by pair.Group into rule
        where !rule.Any(pair => pair.Info.Target > 0 || pair.Variants.Contains(Variant.ByHand))
        select rule.Key);

    private static void AssertNone(string remedy, IEnumerable<string> names)
    {
        string list = string.Join(' ', names);
        Assert.True(list == "", $"{remedy} {list}");
    }
}
