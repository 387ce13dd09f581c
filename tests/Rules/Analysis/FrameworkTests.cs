using Headroom.Analyzers.Analysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Analysis;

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
    [InlineData("uap10.0", false, false)]
    [InlineData("", false, false)]
    public void Knows_from_a_name_what_a_target_has(string name, bool spans, bool order) =>
        Assert.Equal((spans, order), (Capability.Spans.IsOn(Framework.Parse(name)), Capability.Order.IsOn(Framework.Parse(name))));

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
        var root = SyntaxFactory.ParseCompilationUnit($"{directives}\nclass C {{ }}", options: new(preprocessorSymbols: directives.Contains("#else") || directives.Contains("#elif") || directives.Contains("!FAST")
            ? []
            : ["NET", "NET8_0_OR_GREATER", "NET462_OR_GREATER", "NETCOREAPP3_0_OR_GREATER", "FAST"]));
        Assert.Equal(isActive, Directives.MayBeActive(root.Members[0], Framework.Parse(name)));
    }
}
