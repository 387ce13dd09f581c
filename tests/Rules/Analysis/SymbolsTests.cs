using Headroom.Analyzers.Analysis;

namespace Headroom.Tests.Analysis;

public sealed class SymbolsTests
{
    private static readonly string[] Types =
    [
        "System.Action", "System.Action`1", "System.Action`2", "System.Span`1", "System.ReadOnlySpan`1", "System.Span`1+Enumerator",
        "System.Collections.IEnumerable", "System.Collections.Generic.IEnumerable`1", "System.Threading.Timer", "System.Timers.Timer",
    ];

    [Fact]
    public async Task A_type_answers_to_its_own_metadata_name_alone()
    {
        var compilation = (await Workspaces.Load(new("")).Projects.Single().GetCompilationAsync())!;
        string[] names = [.. Types, "Action", "Timers.Timer", "My.System.Action", "System.Span", "`1", ""];
        Assert.All(Types, name => Assert.Equal([name], names.Where(other => compilation.GetTypeByMetadataName(name).Is(other))));
    }
}
