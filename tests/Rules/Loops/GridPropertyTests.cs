using Xunit.Abstractions;

namespace Headroom.Tests.Loops;

public sealed class GridPropertyTests(ITestOutputHelper output)
{
    private static readonly LoopProperty Rows = new("HR4001", GridNests.ByRows, GridNests.Shared);

    // The contract lets a swap assume that arrays start at index 0 when it reasons about exceptions.
    private static readonly LoopProperty Columns =
        new("HR4002", GridNests.ByColumns, new(GridNests.Shared) { LowerBounds = false });

    [Fact]
    public Task Row_spans_keep_behaviour() => Holds(Rows, leastShare: 0.5);

    [Fact]
    public Task Row_spans_keep_behaviour_in_checked_code() =>
        Holds(Rows with { Template = Rows.Template with { Checked = true }, Batches = 1 }, leastShare: 0.2);

    [Fact]
    public Task Row_spans_keep_behaviour_outside_a_second_loop() =>
        Holds(Rows with { Methods = GridNests.Repeated, Batches = 2 }, leastShare: 0.5);

    [Fact]
    public Task Swaps_keep_behaviour() => Holds(Columns, leastShare: 0.1);

    /// <summary>The property is worth something only if its inputs tell a wrong rewrite from a right one.</summary>
    [Fact]
    public async Task Swapping_where_a_review_is_needed_is_caught()
    {
        var fixture = Columns.Combine(Columns.Generate(seed: 1));
        var before = Workspaces.Load(fixture);
        var after = before;
        var findings = await Product.AnalyzeAsync(before, Columns.Id);
        foreach (var unproven in findings.Where(finding => finding.NeedsReview()))
        {
            // A swap keeps the length of the text, so the later findings stay where they were.
            var current = (await Product.AnalyzeAsync(after, Columns.Id))
                .Single(finding => finding.Location.SourceSpan == unproven.Location.SourceSpan);
            after = await Product.LightbulbAsync(after, current) is { } swap ? await swap.ApplyAsync(after) : after;
        }

        var failure = await Record.ExceptionAsync(() => Behaviour.AssertSameAsync(fixture, before, after));
        Assert.Contains("before: ", failure?.Message);
    }

    private async Task Holds(LoopProperty property, double leastShare)
    {
        var (tried, rewritten) = await property.CheckAsync();
        output.WriteLine($"{rewritten} of {tried} nests were rewritten");
        Assert.InRange(rewritten, tried * leastShare, tried - 1);
    }
}
