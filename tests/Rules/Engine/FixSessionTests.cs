using Headroom.CodeFixes.Engine;
using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Engine;

public sealed class FixSessionTests
{
    private const string TwoRules = """
        public static object Sort(int[] items) => items.OrderBy(a => a);

        public static object Both(Dictionary<int, int[]> map) =>
            map.ContainsKey(1) ? map[1].OrderBy(b => b) : null;
        """;

    [Fact]
    public async Task Finds_each_site_once_in_a_project_with_several_targets()
    {
        var findings = await Open(new(TwoRules) { Frameworks = ["net10.0", "net8.0"] }).FindAsync();
        Assert.Equal(
            [("HR1004", 8), ("HR1001", 11), ("HR1004", 11)],
            findings.Select(finding => (finding.RuleId, finding.Lines.Start.Line)));
        Assert.Equal("M:Fixture.Sort(System.Int32[])", findings[0].Member);
        Assert.All(findings, finding => Assert.True(finding.IsProven));
    }

    [Theory]
    [InlineData("dotnet_diagnostic.HR1004.severity = none", "HR1001 Warning")]
    [InlineData("dotnet_diagnostic.HR1004.severity = suggestion", "HR1004 Info, HR1001 Warning, HR1004 Info")]
    [InlineData("dotnet_analyzer_diagnostic.category-Performance.severity = none", "")]
    [InlineData("dotnet_analyzer_diagnostic.severity = error", "HR1004 Warning, HR1001 Warning, HR1004 Warning")]
    [InlineData(
        "dotnet_analyzer_diagnostic.severity = error\nbuild_property.HeadroomWarningsAsErrors = true",
        "HR1004 Error, HR1001 Error, HR1004 Error")]
    [InlineData("build_property.HeadroomMode = off", "")]
    [InlineData("generated_code = true", "")]
    public async Task Follows_the_settings_of_the_project(string setting, string expected)
    {
        var findings = await Open(new(TwoRules) { Settings = [setting] }).FindAsync();
        Assert.Equal(expected, string.Join(", ", findings.Select(finding => $"{finding.RuleId} {finding.Severity}")));
    }

    [Fact]
    public async Task Keeps_to_the_rules_and_files_that_it_is_given()
    {
        var solution = Workspaces.Load(TwoRules);
        Assert.Single(await new FixSession(solution, new() { Rules = ["HR1001"] }).FindAsync());
        Assert.Empty(await new FixSession(solution, new() { IncludesFile = _ => false }).FindAsync());
        Assert.Throws<ArgumentException>(() => new FixSession(solution, new() { Rules = ["HR0000"] }));
    }

    [Fact]
    public async Task An_id_survives_edits_elsewhere_and_tells_twins_apart()
    {
        const string Twins = "public static object F(int[] x) => (x.OrderBy(a => a), x.OrderBy(a => a));";
        const string Other = "public static object G(int[] x) => x.OrderBy(a => a);";
        var before = await Open(Twins).FindAsync();
        var after = await Open($"{Other}\n{Twins.Replace("=> (", "=>\n    (0, ")}").FindAsync();
        Assert.Equal(before.Select(finding => finding.Id), after.Skip(1).Select(finding => finding.Id));
        Assert.Equal(3, after.DistinctBy(finding => finding.Id).Count());
    }

    [Fact]
    public async Task Applies_exactly_the_chosen_fixes()
    {
        var session = Open("""
            public static object F(int[] x) => x.OrderBy(a => a).Skip(1).OrderBy(b => b).Skip(1).OrderBy(c => c);
            public static object G(Dictionary<int, int[]> d) => d.ContainsKey(1) ? d[1].OrderBy(e => e) : null;
            """);
        var findings = await session.FindAsync();
        string[] codes = ["a => a", "b => b", "c => c", "ContainsKey", "e => e"];
        Assert.Equal(codes.Length, findings.Count);
        for (int subset = 1; subset < 1 << codes.Length; subset++)
        {
            var chosen = findings.Where((_, index) => (subset >> index & 1) == 1).ToList();
            var result = await session.ApplyAsync(chosen);
            Assert.Equal(chosen, result.Applied);
            Assert.Empty(result.Refused);
            string text = Assert.Single(result.Edits).After.ToString();
            Assert.Equal(codes.Where((_, index) => (subset >> index & 1) == 0), codes.Where(text.Contains));
        }
    }

    [Fact]
    public async Task Applies_everything_until_nothing_is_left_and_alike_each_time()
    {
        var session = Open(TwoRules);
        var result = await session.ApplyAllAsync(_ => true);
        var findings = await session.FindAsync();
        Assert.Equal(findings.Select(finding => finding.Span), result.Applied.Select(finding => finding.Span));
        Assert.Empty(await new FixSession(result.Solution).FindAsync());
        var again = await session.ApplyAllAsync(_ => true);
        Assert.Equal(await result.Solution.TextsAsync(), await again.Solution.TextsAsync());
    }

    [Fact]
    public async Task Lists_what_is_left_where_it_now_lies()
    {
        var result = await Open(TwoRules).ApplyAllAsync(finding => finding.RuleId == "HR1001");
        var left = await new FixSession(result.Solution).FindAsync();
        Assert.NotEmpty(result.Applied);
        Assert.NotEmpty(left);
        Assert.Equal(left.Select(finding => $"{finding}"), result.Left!.Select(finding => $"{finding}"));
    }

    [Fact]
    public async Task Previews_a_fix_that_needs_review_but_never_applies_it_unasked()
    {
        var session = Open("""
            public static int F(Dictionary<int, int> map, Action change)
            {
                if (map.ContainsKey(1))
                {
                    change();
                    return map[1];
                }

                return 0;
            }
            """);
        var finding = Assert.Single(await session.FindAsync());
        Assert.NotNull(finding.ReviewReason);
        Assert.Empty((await session.ApplyAllAsync(_ => true)).Edits);
        Assert.Contains("TryGetValue", Assert.Single((await session.PreviewAsync(finding)).Edits).After.ToString());
    }

    [Fact]
    public async Task Says_why_a_fix_is_refused()
    {
        var result = await Open("public static object F() { int[] items; return items.OrderBy(a => a); }")
            .ApplyAllAsync(_ => true);
        Assert.Equal("the code around it does not compile", Assert.Single(result.Refused).Reason);
    }

    private static FixSession Open(Fixture fixture) => new(Workspaces.Load(fixture));
}
