using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Semantics;

public sealed class FrameworkTests
{
    [Theory]
    [InlineData("net10.0-windows", true, true)]
    [InlineData("net6.0", true, false)]
    [InlineData("netcoreapp3.1", true, false)]
    [InlineData("netstandard2.1", true, false)]
    [InlineData("netstandard2.0", false, false)]
    [InlineData("net48", false, false)]
    [InlineData("net472", false, false)]
    [InlineData("net11", false, false)]
    [InlineData("uap10.0", false, false)]
    [InlineData("", false, false)]
    public void Knows_from_a_name_what_a_target_has(string name, bool spans, bool order)
    {
        var target = Framework.Parse(name);
        Assert.Equal((spans, order), (Capability.Spans.IsOn(target), Capability.Order.IsOn(target)));
    }

    [Theory]
    [InlineData("netstandard20", "netstandard2.0")]
    [InlineData("netstandard2", "netstandard2.0")]
    [InlineData("NetStandard2.1.0", "netstandard2.1")]
    [InlineData(".NETStandardv2.0", "netstandard2.0")]
    [InlineData("netcoreapp31", "netcoreapp3.1")]
    [InlineData("net80", "net8.0")]
    [InlineData("net8", "netcoreapp8.0")]
    [InlineData("net8.0-windows10.0.19041", "net8.0")]
    [InlineData("net4.7.2", "net472")]
    [InlineData(".NETFramework4.8", "net48")]
    [InlineData("net40-client", "net4")]
    public void Reads_every_spelling_of_a_name(string spelling, string name)
    {
        Assert.NotEqual(FrameworkFamily.Unknown, Framework.Parse(name).Family);
        Assert.Equal(Framework.Parse(name), Framework.Parse(spelling));
    }

    [Theory]
    [InlineData("#if NET8_0_OR_GREATER", "net6.0", false)]
    [InlineData("#if NET8_0_OR_GREATER", "net10.0", true)]
    [InlineData("#if NET462_OR_GREATER", "net48", true)]
    [InlineData("#if NETCOREAPP3_0_OR_GREATER", "netstandard2.1", false)]
    [InlineData("#if NETSTANDARD2_0 || NET472\n#else", "net472", false)]
    [InlineData("#if NET\n#elif !NETFRAMEWORK", "netstandard2.0", true)]
    [InlineData("#if NET\n#endif", "netstandard2.0", true)]
    [InlineData("#if NET && FAST", "net48", false)]
    [InlineData("#if !FAST", "net48", true)]
    public void Knows_which_targets_may_compile_a_line(string directives, string name, bool isActive)
    {
        // The symbols with which the last branch is the active one.
        string[] symbols = directives.Contains("#el") || directives.Contains("!FAST")
            ? []
            : ["NET", "NET8_0_OR_GREATER", "NET462_OR_GREATER", "NETCOREAPP3_0_OR_GREATER", "FAST"];
        var options = new CSharpParseOptions(preprocessorSymbols: symbols);
        var root = SyntaxFactory.ParseCompilationUnit($"{directives}\nclass C {{ }}", options: options);
        Assert.Equal(isActive, Directives.MayBeActive(root.Members[0], Framework.Parse(name)));
    }
}
