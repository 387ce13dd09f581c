namespace Headroom.Tests.Semantics;

public sealed class SymbolsTests
{
    private static readonly string[] Types =
    [
        "System.Action", "System.Action`1", "System.Action`2", "System.Span`1", "System.ReadOnlySpan`1",
        "System.Span`1+Enumerator", "System.Collections.IEnumerable", "System.Collections.Generic.IEnumerable`1",
        "System.Threading.Timer", "System.Timers.Timer",
    ];

    [Fact]
    public void A_type_answers_to_its_own_metadata_name_alone()
    {
        var compilation = Snippet.Model("").Compilation;
        string[] names = [.. Types, "Action", "Timers.Timer", "My.System.Action", "System.Span", "`1", ""];
        Assert.All(Types, name => Assert.Equal([name], names.Where(compilation.GetTypeByMetadataName(name).Is)));
    }

    [Fact]
    public void An_assembly_is_not_the_framework_by_its_name()
    {
        var library =
            Snippet.Model("namespace System { public class Own; }").Compilation.WithAssemblyName("System.Own");
        Assert.False(library.GetTypeByMetadataName("System.Own").Is("System.Own"));
    }
}
