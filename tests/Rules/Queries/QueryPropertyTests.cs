using Headroom.Tests.Loops;
using Xunit.Abstractions;

namespace Headroom.Tests.Queries;

public sealed class QueryPropertyTests(ITestOutputHelper output)
{
    [Theory]
    [InlineData("HR8001", false)]
    [InlineData("HR8001", true)]
    [InlineData("HR8002", false)]
    [InlineData("HR8003", false)]
    public async Task Rewrites_keep_behaviour(string id, bool isChecked)
    {
        var methods = id switch
        {
            "HR8001" => Chains.Consumed,
            "HR8002" => Chains.Copied,
            _ => Chains.Repeated,
        };
        var template = new Fixture(Chains.Helpers) { Checked = isChecked };
        var property = new LoopProperty(id, methods, template) { Batches = 2 };
        var (tried, rewritten) = await property.CheckAsync();
        output.WriteLine($"{rewritten} of {tried} chains were rewritten");
        Assert.InRange(rewritten, tried * 0.1, tried * 0.9);
    }
}
