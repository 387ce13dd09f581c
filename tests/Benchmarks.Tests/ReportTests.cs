using System.Xml.Linq;

namespace Headroom.Benchmarks.Tests;

public sealed class ReportTests : IDisposable
{
    private readonly Samples samples = new();

    public void Dispose() => samples.Dispose();

    [Fact]
    public void Arm64HasNoGainUntilItIsMeasuredOnRealHardware()
    {
        Pair pair = Samples.Pair();
        CaseTiming timing = Samples.Case(2.5, error: 0.101, bytesSaved: 24);
        var counts = new CaseEvidence(Size: 0, After: new(300, 90), Before: new(4000, 0));
        samples.Store.Merge(Host.X64, Host.Net10, [Samples.Timing(pair.Id, timing)]);
        samples.Store.Merge(Host.Arm64, Host.Net10, [new PairEvidence(pair.Id, Samples.Origin, new(80, 60), [counts])]);
        string Page() => new Tables(new(samples.Store)).ForRule([pair]);

        Assert.Contains("| Sort | 2.50× ± 0.11 | not measured | 25.0 → 10.0 ns | 24 → 0 B | 200 → 100 B |", Page());
        Assert.Contains("| Sort | not measured | 4,000 → 300 | 0 → 90 | 80 → 60 B |", Page());

        samples.Store.Merge(Host.Arm64, Host.Net10, [Samples.Timing(pair.Id, Samples.Case(3))]);
        Assert.Contains("| Sort | 3.00× ± 0.01 | 4,000 → 300 |", Page());
    }

    [Theory]
    [InlineData("HR1004", false)]
    [InlineData("HR4003", true)]
    [InlineData("HR5001", true)]
    public void OnlyLoopAndSimdRulesShowThatArm64IsNotMeasured(string rule, bool shows) =>
        Assert.Equal(shows, new Tables(new(samples.Store)).ForRule([Samples.Pair(rule)]).Contains("Arm64"));

    [Theory]
    [InlineData(1.5, 2.0, 9.0, "at or below 4")]
    [InlineData(0.8, 2.0, 9.0, "between 4 and 30")]
    [InlineData(1.5, 1.05, 9.0, "between 30 and 1,000")]
    [InlineData(1.5, 2.0, 1.0, "not reached by 1,000")]
    public void BreakEvenNeedsAGainBeyondTheError(double at4, double at30, double at1000, string expected)
    {
        CaseTiming[] cases = [Samples.Case(at4, 0.1, 4), Samples.Case(at30, 0.1, 30), Samples.Case(at1000, 0.1, 1000)];
        Assert.Equal(expected, Tables.BreakEven(Samples.Timing("", cases)));
    }

    [Fact]
    public void OnlyTheTextBetweenTheMarkersIsReplaced()
    {
        static string Fill(string page) => Pages.Fill("page.md", page, marker: "x", content: "new");

        Assert.Equal("a\n<!-- x -->\n\nnew\n\n<!-- /x -->\nb", Fill("a\n<!-- x -->old<!-- /x -->\nb"));
        var error = Assert.Throws<BenchmarkException>(() => Fill("<!-- x -->"));
        Assert.Contains("page.md needs the markers", error.Message);
    }

    [Fact]
    public void BarsStartAtOneAndGrowWithTheLogarithm()
    {
        ChartRow[] rows = [new("HR1001", "A <b>", 2, [2]), new("HR1002", "B", 8, [8]), new("HR2001", "C", 0.5, [0.5])];
        (double X, double Width)[] bars =
        [
            .. XElement.Parse(Chart.Draw(rows, "Test CPU")).Elements()
                .Where(element => element.Name.LocalName == "rect" && element.Attribute("x") is not null)
                .Select(bar => ((double)bar.Attribute("x")!, (double)bar.Attribute("width")!)),
        ];

        Assert.Equal(3 * bars[0].Width, bars[1].Width, tolerance: 0.5);
        Assert.Equal(bars[0].X, bars[2].X + bars[2].Width, tolerance: 0.5);
    }
}
