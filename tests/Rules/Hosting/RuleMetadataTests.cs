using System.Text.RegularExpressions;

namespace Headroom.Tests.Hosting;

/// <summary>
/// Holds the files that are generated from the rules' metadata against it, and writes them if
/// <c>HEADROOM_UPDATE_SNAPSHOTS=1</c>.
/// </summary>
public sealed class RuleMetadataTests
{
    private static readonly RuleMetadata[] Rules =
        [.. Product.Analyzers.OfType<RuleAnalyzer>().Select(analyzer => analyzer.Rule).OrderBy(rule => rule.Id)];

    private static readonly string[] Ids =
        [.. Product.Analyzers.SelectMany(analyzer => analyzer.SupportedDiagnostics).Select(rule => rule.Id).Order()];

    [Fact]
    public void Each_rule_has_one_analyzer() => Assert.Equal(Ids.Distinct(), Ids);

    [Fact]
    public void The_readme_lists_each_rule() =>
        Generate("README.md", @"(^\| \[HR.*\n)+", Rules.Select(rule =>
            $"| [{rule.Id}](docs/rules/{rule.Id}.md) | {rule.Title} | {rule.Level.ToString().ToLowerInvariant()} "
            + $"| {string.Join(", ", rule.SdkTwins)} |\n"));

    [Fact]
    public void The_package_knows_each_rule() =>
        Generate("src/Package/build/Headroom.Analyzers.targets", "(?<=<_HeadroomRules>)[^<]*", [string.Join(';', Ids)]);

    [Fact]
    public void The_package_knows_each_twin() =>
        Generate(
            "src/Package/build/SdkTwins.globalconfig",
            @"(^dotnet_diagnostic.*\n)+",
            Rules.SelectMany(rule => rule.SdkTwins).Order().Select(id => $"dotnet_diagnostic.{id}.severity = none\n"));

    [Fact]
    public void Each_rule_has_a_page() => Assert.All(Rules, rule =>
    {
        string page = File.ReadAllText(Path.Combine(Folders.Repository, "docs", "rules", $"{rule.Id}.md"));
        Assert.StartsWith($"# {rule.Id}: {rule.Title}\n", page.Replace("`", ""));
        Assert.True(page.Contains("\n## Fix safety\n"), $"{rule.Id} does not say when its fix is safe.");
        Assert.All(rule.SdkTwins, twin => Assert.Contains(twin, page));
    });

    [Theory]
    [InlineData(null, null)]
    [InlineData("", null)]
    [InlineData("https://example.org/a/b", "https://example.org/a/b/blob/HEAD/docs/rules/HR1001.md")]
    [InlineData("https://example.org/headroom.git", "https://example.org/headroom/blob/HEAD/docs/rules/HR1001.md")]
    public void A_help_link_comes_from_the_repository_url(string? repository, string? link) =>
        Assert.Equal(link, RuleMetadata.HelpLink("HR1001", repository));

    private static void Generate(string file, string pattern, IEnumerable<string> parts)
    {
        string path = Path.Combine(Folders.Repository, file);
        string text = File.ReadAllText(path);
        var place = Assert.Single(Regex.Matches(text, pattern, RegexOptions.Multiline));
        string expected = text.Remove(place.Index, place.Length).Insert(place.Index, string.Concat(parts));
        if (Snapshot.IsUpdating)
        {
            File.WriteAllText(path, expected);
        }

        Assert.True(File.ReadAllText(path) == expected, $"Run with HEADROOM_UPDATE_SNAPSHOTS=1 to update {file}.");
    }
}
