using System.Text.RegularExpressions;
using Headroom.Analyzers.Rules;
using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Hosting;

/// <summary>Holds everything that repeats the catalogue against it.</summary>
public sealed class CatalogTests
{
    private static readonly DiagnosticDescriptor[] Rules = [.. typeof(Catalog).GetFields().Select(field => field.GetValue(null)).OfType<DiagnosticDescriptor>()];

    [Fact]
    public void Each_rule_has_one_analyzer() =>
        Assert.Equal(Rules.Select(rule => rule.Id), Product.Analyzers.Select(analyzer => Assert.Single(analyzer.SupportedDiagnostics).Id).Order());

    [Fact]
    public void The_readme_lists_each_rule_with_its_default_and_its_twins()
    {
        static string Default(DiagnosticDescriptor rule) =>
            rule.DefaultSeverity == DiagnosticSeverity.Info ? "review" : rule.CustomTags.Contains(Catalog.HotPath) ? "suggestion" : "warning";
        Assert.Equal(
            Rules.Skip(1).Select(rule => $"| [{rule.Id}](docs/rules/{rule.Id}.md) | {rule.Title} | {Default(rule)} | {string.Join(", ", Catalog.SdkTwins(rule.Id))} |"),
            Read("README.md").Split('\n').Where(line => line.StartsWith("| [HR")));
    }

    [Fact]
    public void Each_rule_has_a_page() => Assert.All(Rules, rule =>
    {
        string page = Read($"docs/rules/{rule.Id}.md");
        Assert.StartsWith($"# {rule.Id}: {rule.Title}\n", page.Replace("`", ""));
        Assert.True(rule == Catalog.UnknownSetting || page.Contains("\n## Fix safety\n"), $"{rule.Id} does not say when its fix is safe.");
        Assert.All(Catalog.SdkTwins(rule.Id), twin => Assert.Contains(twin, page));
    });

    [Fact]
    public void The_package_knows_each_rule_and_each_twin()
    {
        Assert.Equal(Rules.Select(rule => rule.Id), Regex.Matches(Read("src/Package/build/Headroom.Analyzers.targets"), @"HR\d{4}").Select(id => id.Value));
        Assert.Equal(
            Rules.SelectMany(rule => Catalog.SdkTwins(rule.Id)).Order(),
            Regex.Matches(Read("src/Package/build/SdkTwins.globalconfig"), @"dotnet_diagnostic\.(\w+)\.severity = none").Select(twin => twin.Groups[1].Value));
    }

    private static string Read(string path) => File.ReadAllText(Path.Combine(Folders.Repository, path));
}
