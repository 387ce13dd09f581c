using System.Text.Json.Nodes;

namespace Headroom.Package.Tests;

public sealed class MSBuildPropertyTests(Feed feed) : IClassFixture<Feed>
{
    private const string Source = """
        public static class Text
        {
            public static bool IsLetter(char c) => (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');

            public static int Count(System.Collections.Generic.Dictionary<string, int> counts) =>
                counts.ContainsKey("a") ? counts["a"] : 0;
        }

        """;

    [Fact]
    public void Mode_all_warns_about_suggestions_and_plain_format_fixes_them()
    {
        var project = Project("<HeadroomMode>all</HeadroomMode>");
        Assert.Contains("warning HR3002", project.Build().Succeeded());
        project.Dotnet("format", "--no-restore").Succeeded();
        Assert.Contains("char.IsAsciiLetter(c)", project.Read("Text.cs"));
    }

    [Theory]
    [InlineData("", "warning")]
    [InlineData("<HeadroomMode>quiet</HeadroomMode>", "note")]
    [InlineData("<HeadroomMode>off</HeadroomMode>", null)]
    [InlineData("<IsTestProject>true</IsTestProject>", null)]
    [InlineData("<IsTestProject>true</IsTestProject><HeadroomMode>default</HeadroomMode>", "warning")]
    public void Mode_sets_the_severity(string properties, string? level)
    {
        var project = Project(properties + "<ErrorLog>log.sarif,version=2.1</ErrorLog>");
        Assert.DoesNotContain("HR3002", project.Build().Succeeded());
        var results = JsonNode.Parse(project.Read("log.sarif"))!["runs"]![0]!["results"]!.AsArray();
        var lookup = results.SingleOrDefault(result => (string?)result!["ruleId"] == "HR1001");
        Assert.Equal(level, (string?)lookup?["level"]);
    }

    [Fact]
    public void A_build_that_shows_no_suggestions_runs_a_suggesting_rule_wherever_its_severity_is_raised()
    {
        var project = Project("""
            <HeadroomMode>quiet</HeadroomMode>
            <HeadroomWarningsAsErrors>true</HeadroomWarningsAsErrors>
            <CodeAnalysisRuleSet>rules.ruleset</CodeAnalysisRuleSet>
            """);
        string Build(string editorConfig = "", string globalConfig = "", string rules = "")
        {
            project.Write(".editorconfig", $"[Text.cs]\n{editorConfig}");
            project.Write(".globalconfig", $"is_global = true\n{globalConfig}");
            project.Write("rules.ruleset", $"""
                <RuleSet Name="Rules" ToolsVersion="16.0">
                  <Rules AnalyzerId="Headroom" RuleNamespace="Headroom">{rules}</Rules>
                </RuleSet>
                """);
            return project.Build("--no-restore", "-p:TreatWarningsAsErrors=false").Succeeded();
        }

        project.Dotnet("restore").Succeeded();
        Assert.DoesNotContain("HR3002", Build());
        Assert.Contains("warning HR3002", Build(editorConfig: "dotnet_diagnostic.HR3002.severity = warning"));
        Assert.Contains("warning HR3002", Build(globalConfig: "dotnet_diagnostic.HR3002.severity = warning"));
        Assert.Contains("warning HR3002", Build(rules: "<Rule Id='HR3002' Action='Warning' />"));
        Assert.Contains(
            "warning HR3002",
            Build(editorConfig: "dotnet_analyzer_diagnostic.category-Performance.severity = Warning"));
        Assert.Contains("warning HR3002", Build(globalConfig: "dotnet_analyzer_diagnostic.severity = warning"));
        Assert.Contains("error HR3002", project.Build("--no-restore", "-p:WarningsAsErrors=HR3002").Failed());
    }

    [Fact]
    public void Unknown_mode_is_named_and_breaks_nothing() =>
        Assert.Contains(
            "warning HR0001: 'loud' is not a value of HeadroomMode, so its default applies. "
                + "Use one of: default, all, quiet, off",
            Project("<HeadroomMode>loud</HeadroomMode>").Build("-warnaserror").Succeeded());

    [Theory]
    [InlineData("<WarningsAsErrors>CS0168,HR1001</WarningsAsErrors>")]
    [InlineData("<HeadroomWarningsAsErrors>true</HeadroomWarningsAsErrors>")]
    public void User_can_ask_for_errors(string properties) =>
        Assert.Contains("error HR1001", Project(properties).Build().Failed());

    [Fact]
    public void Sdk_twins_can_be_turned_off()
    {
        var project = Project(
            "<AnalysisModePerformance>All</AnalysisModePerformance><WarningsNotAsErrors>CA1854</WarningsNotAsErrors>");
        Assert.Contains("warning CA1854", project.Build().Succeeded());
        string output = project.Build("-p:HeadroomReplacesSdkRules=true").Succeeded();
        Assert.DoesNotContain("CA1854", output);
        Assert.Contains("warning HR1001", output);
    }

    [Fact]
    public void The_analyzers_learn_which_others_the_project_has()
    {
        var project = Project("");
        project.Build().Succeeded();
        string config = Directory.GetFiles(project["obj"], "*.editorconfig", SearchOption.AllDirectories).Single();
        Assert.Matches(@"HeadroomOtherAnalyzers = .*\.NetAnalyzers,", File.ReadAllText(config));
    }

    private Scratch Project(string properties)
    {
        var project = feed.Project($"""
            <TargetFramework>net10.0</TargetFramework>
            <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
            {properties}
            """);
        project.Write("Text.cs", Source);
        return project;
    }
}
