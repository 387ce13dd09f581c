namespace Headroom.Package.Tests.Tool;

public sealed class InstalledToolTests(Feed feed) : IClassFixture<Feed>
{
    [Fact]
    public void The_packed_tool_fixes_a_program_and_keeps_its_output()
    {
        var tools = feed.Folder();
        tools.Dotnet("tool", "install", $"Headroom.Tool@{Feed.Version}", "--tool-path", ".", "--source", feed.Source)
            .Succeeded();
        var project = feed.Sample(referencesPackage: false);
        string output = project.Dotnet("run").Succeeded();

        string report = Shell.Run(project.Folder, tools["headroom"], "--fix", "--check").Succeeded();

        Assert.Contains("Changed Shop.cs", report);
        Assert.Equal(output, project.Dotnet("run", "--no-restore").Succeeded());
    }

    [Fact]
    public void It_runs_with_no_install()
    {
        var project = feed.Project(Tools.Net10, referencesPackage: false);
        project.Write("A.cs", Tools.Lookup("A"));

        // The user's package cache would keep this version for good.
        project.Write("nuget.config", """
            <configuration><config><add key="globalPackagesFolder" value=".packages" /></config></configuration>
            """);

        project.Dotnet("tool", "exec", $"Headroom.Tool@{Feed.Version}", "--yes", "--source", feed.Source, "--", "--fix")
            .Succeeded();

        Assert.Contains("TryGetValue", project.Read("A.cs"));
    }

    [Fact]
    public void From_a_clone_it_shows_the_diff_of_a_copy_of_the_sample()
    {
        // The working tree, and not the last commit, is what is under test.
        var (origin, clone) = (feed.Folder(), feed.Folder());
        origin.Git("init", "--quiet");
        origin.Git("--work-tree", Shell.Repository, "add", "--all");
        origin.Git("commit", "--quiet", "--message", "Work");
        clone.Git("clone", "--quiet", new Uri(origin.Folder).AbsoluteUri, ".");

        string output = clone.Dotnet("run", "try.cs").Succeeded();

        Assert.Contains("+internal sealed class Shop", output);
        Assert.Contains("needs review: 'restock()'", output);
        Assert.Equal("", clone.Git("status", "--porcelain"));
    }
}
