using Headroom.Analyzers.Rules.Strings;
using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Hosting;

public sealed class SettingsTests
{
    private const string Source = """
        public static int Proven(Dictionary<int, int> d) => d.ContainsKey(1) ? d[1] : 0;
        public static int Unproven(Dictionary<int, int> d, Func<int> f) => d.ContainsKey(1) ? f() + d[1] : 0;
        public static bool Hot(char c) => (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        """;

    [Theory]
    [InlineData("", "HR1001 Warning, HR1001 Info, HR3002 Info")]
    [InlineData("build_property.HeadroomMode = All", "HR1001 Warning, HR1001 Info, HR3002 Warning")]
    [InlineData("build_property.HeadroomMode = quiet", "HR1001 Info, HR1001 Info, HR3002 Info")]
    [InlineData("build_property.HeadroomMode = off", "")]
    [InlineData("headroom_report_unproven = false", "HR1001 Warning, HR3002 Info")]
    [InlineData("dotnet_diagnostic.HR1001.severity = error", "HR1001 Error, HR1001 Error, HR3002 Info")]
    [InlineData("dotnet_diagnostic.HR1001.severity = none", "HR3002 Info")]
    [InlineData("headroom_report_unproven = no", "HR0001 Warning, HR1001 Warning, HR1001 Info, HR3002 Info")]
    public async Task Decide_what_is_reported(string setting, string expected) =>
        Assert.Equal(expected, string.Join(
            ", ", (await AnalyzeAsync(setting)).Select(finding => $"{finding.Id} {finding.Severity}")));

    [Theory]
    [InlineData("headroom_report_unproven")]
    [InlineData("headroom_assume_valid_indexes")]
    [InlineData("dotnet_code_quality.HR2001.ignore_internalsvisibleto")]
    [InlineData("build_property.HeadroomReplacesSdkRules")]
    public async Task An_unknown_value_is_named_with_the_allowed_ones(string key) =>
        Assert.Equal(
            $"'yes' is not a value of {key.Replace("build_property.", "")}, so its default applies. "
                + "Use one of: true, false.",
            Assert.Single(await AnalyzeAsync($"{key} = yes"), finding => finding.Id == "HR0001").GetMessage());

    [Theory]
    [InlineData("", false)]
    [InlineData("dotnet_diagnostic.HR3002.severity = suggestion", false)]
    [InlineData("dotnet_diagnostic.HR1001.severity = error", false)]
    [InlineData("dotnet_analyzer_diagnostic.category-Style.severity = warning", false)]
    [InlineData("dotnet_diagnostic.HR3002.severity = warning", true)]
    [InlineData("dotnet_analyzer_diagnostic.category-Performance.severity = error", true)]
    public async Task A_build_needs_a_suggesting_rule_only_if_its_severity_is_raised(string setting, bool isNeeded)
    {
        var project = Workspaces.Load(new(Source) { Settings = [setting] }).Projects.Single();
        var rule = AsciiRangeAnalyzer.Metadata.Descriptor;
        var files = new Settings(project.AnalyzerOptions.AnalyzerConfigOptionsProvider);
        Assert.Equal(isNeeded, Severities.MayBeRaised(rule, (await project.GetCompilationAsync())!, files, default));
    }

    private static Task<List<Diagnostic>> AnalyzeAsync(string setting) =>
        Product.AnalyzeAsync(Workspaces.Load(new(Source) { Settings = [setting] }));
}
