using CsCheck;
using Xunit.Abstractions;

namespace Headroom.Tests.Loops;

public sealed class LoopReplacementPropertyTests(ITestOutputHelper output)
{
    private static readonly Fixture Plain = new(UnitStrideLoops.Helpers);

    private static readonly Fixture Assuming =
        Plain with { Settings = ["headroom_assume_valid_indexes = true"], ValidInputsOnly = true };

    [Theory]
    [InlineData("HR4003", false, 0.2)]
    [InlineData("HR4003", true, 0.3)]
    [InlineData("HR4004", false, 0.02)]
    [InlineData("HR4004", true, 0.15)]
    [InlineData("HR4005", false, 0.1)]
    [InlineData("HR4005", true, 0.3)]
    [InlineData("HR4006", false, 0.3)]
    [InlineData("HR4006", true, 0.3)]
    public Task Rewrites_keep_behaviour(string id, bool assumesValid, double leastShare) =>
        Holds(new(id, Methods(id, assumesValid), assumesValid ? Assuming : Plain) { Batches = 2 }, leastShare);

    [Theory]
    [InlineData("HR4003")]
    [InlineData("HR4005")]
    [InlineData("HR4006")]
    public Task Rewrites_keep_behaviour_in_checked_code(string id) =>
        Holds(new(id, Methods(id, validOnly: false), Plain with { Checked = true }) { Batches = 2 }, leastShare: 0);

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public Task Bit_loops_keep_behaviour(bool isChecked) =>
        Holds(new("HR4007", BitLoops.Methods, Plain with { Checked = isChecked }) { Batches = 2 }, leastShare: 0.1);

    /// <summary>The property is worth something only if its inputs tell a call with no guard from the loop.</summary>
    [Fact]
    public async Task Assuming_valid_indexes_where_they_are_not_is_caught()
    {
        var careless = new LoopProperty(
            "HR4005", UnitStrideLoops.Stores(validOnly: false), Assuming with { ValidInputsOnly = false });
        var fixture = careless.Combine(careless.Generate(seed: 1));
        var failure = await Record.ExceptionAsync(() => Contract.CheckAsync(careless.Id, fixture, thorough: false));
        Assert.Contains("before: ", failure?.Message);
    }

    private static Gen<string> Methods(string id, bool validOnly) => id switch
    {
        "HR4003" => UnitStrideLoops.Searches(validOnly),
        "HR4004" => UnitStrideLoops.Comparisons(validOnly),
        "HR4005" => UnitStrideLoops.Stores(validOnly),
        _ => UnitStrideLoops.Arithmetic(validOnly),
    };

    private async Task Holds(LoopProperty property, double leastShare)
    {
        var (tried, rewritten) = await property.CheckAsync();
        output.WriteLine($"{rewritten} of {tried} loops were rewritten");
        Assert.InRange(rewritten, Math.Max(1, tried * leastShare), tried);
    }
}
