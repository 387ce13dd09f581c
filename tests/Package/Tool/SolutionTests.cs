using System.Text.Json.Nodes;

namespace Headroom.Package.Tests.Tool;

public sealed class SolutionTests(Feed feed) : IClassFixture<Feed>
{
    private const string Sort = """
        using System.Linq;

        public static class Sorts
        {
            public static object Sort(int[] items) => items.OrderBy(x => x);
        }
        """;

    private const string Suggestion = """
        public static class Letters
        {
            public static bool Is(char c) => (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        }
        """;

    [Fact]
    public async Task A_version_that_only_a_real_build_computes_is_no_obstacle()
    {
        var project = feed.Project(Tools.Net10, referencesPackage: false);
        project.Write("A.cs", Tools.Lookup("A"));
        project.Write("Directory.Build.targets", """
            <Project>
              <PropertyGroup>
                <Major Condition="'$(DesignTimeBuild)' != 'true'">3</Major>
                <AssemblyVersion>$(Major).0.0.0</AssemblyVersion>
              </PropertyGroup>
            </Project>
            """);
        (await project.HeadroomAsync("--fix")).Succeeded();
        Assert.Contains("TryGetValue", project.Read("A.cs"));
    }

    [Fact]
    public async Task A_solution_is_fixed_once_for_all_its_projects_and_targets()
    {
        var folder = feed.Folder();
        folder.Write("All.slnx", """
            <Solution><Project Path="App/App.csproj" /><Project Path="Lib/Lib.csproj" /></Solution>
            """);
        folder.Write("App/App.csproj", feed.ProjectFile(Tools.Net10, referencesPackage: true, """
            <ItemGroup><Compile Include="../Lib/Shared.cs" /></ItemGroup>
            """));
        folder.Write("App/Letters.cs", Suggestion);
        folder.Write("App/Table.g.cs", Tools.Lookup("Table"));
        folder.Write("Lib/Lib.csproj", feed.ProjectFile(
            "<TargetFrameworks>net10.0;netstandard2.0</TargetFrameworks>", referencesPackage: false));
        folder.Write("Lib/Shared.cs", Tools.Lookup("Shared"));
        folder.Write("Lib/Sorts.cs", Sort);

        var first = JsonNode.Parse((await folder.HeadroomAsync("--fix", "--check", "--format", "json")).Succeeded())!;

        Assert.Equal(["HR1001 Lib/Shared.cs"], Places(first["fixed"]));
        Assert.Equal(["HR3002 App/Letters.cs"], Places(first["findings"]));
        var hidden = Assert.Single(first["hiddenByOldTargets"]!.AsArray())!;
        Assert.Equal("Lib netstandard2.0 1", $"{hidden["project"]} {hidden["target"]} {hidden["count"]}");
        Assert.Contains("TryGetValue", folder.Read("Lib/Shared.cs"));
        Assert.Equal(Sort, folder.Read("Lib/Sorts.cs"));

        string second = (await folder.HeadroomAsync("App", "--fix", "--severity", "info", "--generated")).Succeeded();

        Assert.Contains("Fixed 2 findings in 2 files. Left: no findings.", second);
        Assert.Contains("char.IsAsciiLetter(c)", folder.Read("App/Letters.cs"));
        Assert.Contains("TryGetValue", folder.Read("App/Table.g.cs"));
    }

    [Fact]
    public async Task One_framework_loads_where_another_cannot_and_the_fixes_suit_both()
    {
        var project = feed.Project(
            "<TargetFrameworks>net10.0;elsewhere1.0</TargetFrameworks>", referencesPackage: false);
        project.Write("Sorts.cs", Sort);
        project.Write("A.cs", Tools.Lookup("A"));

        string output = (await project.HeadroomAsync("--framework", "net10.0", "--fix")).Succeeded();

        Assert.Contains("The target elsewhere1.0 of Scratch hides 1 finding that could be fixed on net", output);
        Assert.Contains("TryGetValue", project.Read("A.cs"));
        Assert.Equal(Sort, project.Read("Sorts.cs"));
    }

    [Fact]
    public async Task A_patch_keeps_to_the_chosen_rules_files_and_lines()
    {
        const string Added = "\n    public static int New(Dictionary<int, int> d) => d.ContainsKey(2) ? d[2] : 0;\n}";
        var project = feed.Project(Tools.Net10, referencesPackage: false);
        project.Write("code/Old name.cs", Tools.Lookup("Edited"));
        project.Write("code/Same.cs", Tools.Lookup("Same"));
        project.Commit();
        project.Git("mv", "code/Old name.cs", "code/Édited.cs");
        project.Write("code/Édited.cs", Tools.Lookup("Edited").Replace("\n}", Added));
        project.Write("code/Untracked.cs", Tools.Lookup("Untracked"));
        project.Write("code/Sorts.cs", Sort);
        project.Write("Outside.cs", Tools.Lookup("Outside"));

        var result = await project.HeadroomAsync(
            "--diff", "--check", "--since", "HEAD", "--include", "code/**", "--rules", "hr1001");

        Assert.Equal(2, result.ExitCode);
        Assert.Contains("The patch fixes 2 findings in 2 files.", result.Errors);
        Assert.Equal(Tools.Lookup("Untracked"), project.Read("code/Untracked.cs"));
        project.Write("fixes.patch", result.Output);
        project.Git("apply", "fixes.patch");
        Assert.Contains("map.ContainsKey(1)", project.Read("code/Édited.cs"));
        Assert.Contains("d.TryGetValue(2", project.Read("code/Édited.cs"));
        Assert.Contains("TryGetValue", project.Read("code/Untracked.cs"));
    }

    private static IEnumerable<string> Places(JsonNode? findings) =>
        findings!.AsArray().Select(finding => $"{finding!["rule"]} {finding["path"]}");
}
