using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Hosting;

/// <summary>A fix that gains little for the lines it changes is a suggestion, and its plain twin a warning.</summary>
public sealed class PayoffTests
{
    private const string Format = """string.Format("{0}", n)""";

    [Theory]
    [InlineData("HR3011", $"string s = {Format}; Console.Write(s);", $"string s = {Format}; throw new(s);")]
    [InlineData("HR3011", $"Console.Write({Format});", $"Environment.FailFast({Format});")]
    [InlineData("HR3011", $"Console.Write({Format});", "Console.Write(string.Format(\"{0}\",\nn));")]
    [InlineData(
        "HR4005",
        "int i = 0; var a = new int[99]; while (i < 64) a[i++] = 8;",
        "int i = 0; var a = new int[99]; while (i < 64) a[i++] = 8; Console.Write(i);")]
    [InlineData(
        "HR9004",
        "while (n-- > 0) { var a = new int[16]; Console.Write(a[n]++); }",
        "while (n-- > 0) { var a = new int[2]; Console.Write(a[n]++); }")]
    [InlineData(
        "HR1007",
        "var all = new List<int>(); for (int i = 0; i < text.Length; i++) all.Add(i);",
        "var all = new List<int>(); for (int i = 0; i < n; i++) all.Add(i);")]
    [InlineData(
        "HR2002",
        "new System.Collections.Concurrent.ConcurrentDictionary<int, int>().GetOrAdd(1, _ => n);",
        "new System.Collections.Concurrent.ConcurrentDictionary<int, int>().AddOrUpdate(1, n, (_, _) => n);")]
    public async Task Only_a_clear_gain_warns(string rule, string clear, string slight)
    {
        Assert.Equal(DiagnosticSeverity.Warning, await SeverityAsync(rule, clear));
        Assert.Equal(DiagnosticSeverity.Info, await SeverityAsync(rule, slight));
    }

    private static async Task<DiagnosticSeverity> SeverityAsync(string rule, string body)
    {
        var fixture = new Fixture($"public static void F(int n, string text) {{ _ = text.Length; {body} }}");
        var finding = Assert.Single(await Product.AnalyzeAsync(Workspaces.Load(fixture), rule));
        Assert.True(finding.IsProven(), finding.GetMessage());
        return finding.Severity;
    }
}
