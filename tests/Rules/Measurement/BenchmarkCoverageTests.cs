namespace Headroom.Tests.Measurement;

public sealed class BenchmarkCoverageTests
{
    [Fact]
    public void EveryRuleHasABenchmark()
    {
        var measured = Directory.GetDirectories(PairTests.Folder)
            .Where(folder => Directory.EnumerateFiles(folder, "*.Before.cs", SearchOption.AllDirectories).Any())
            .Select(Path.GetFileName);

        Assert.Empty(Product.Analyzers.OfType<RuleAnalyzer>().Select(analyzer => analyzer.Rule.Id).Except(measured));
    }
}
