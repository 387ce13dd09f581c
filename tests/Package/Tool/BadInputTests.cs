namespace Headroom.Package.Tests.Tool;

public sealed class BadInputTests(Feed feed) : IClassFixture<Feed>
{
    [Theory]
    [InlineData("nowhere", "There is no file or folder")]
    [InlineData("two/A.sln two/B.slnx", "Unrecognized command or argument")]
    [InlineData("notes/Read.txt", "is neither a C# project nor a solution")]
    [InlineData("notes", "There is no C# project or solution in")]
    [InlineData("two", "has several solutions. Name one: A.sln, B.slnx.")]
    [InlineData("--fast", "There is no option --fast")]
    [InlineData("--rules HR1001,HR99*", "There is no rule 'HR99*'")]
    [InlineData("--severity loud", "'loud'")]
    [InlineData("--format", "--format")]
    [InlineData("--diff --format json", "Choose one")]
    [InlineData("--framework a;b", "not the name of a target framework")]
    [InlineData("--include a/../b", "wrong pattern")]
    [InlineData("--since nowhere", "'nowhere' is not a commit")]
    [InlineData("--since=--output=lost", "is not a commit")]
    [InlineData("explain HR9999", "There is no rule HR9999")]
    public async Task A_wrong_argument_gets_one_line(string arguments, string message)
    {
        var project = feed.Project(Tools.Net10, referencesPackage: false);
        Array.ForEach(["notes/Read.txt", "two/A.sln", "two/B.slnx"], file => project.Write(file, ""));
        project.Commit();
        Assert.Contains(message, (await project.HeadroomAsync(arguments.Split(' '))).Problem());
    }

    [Theory]
    [InlineData("global.json", """{ "sdk": { "version": "99.0.100" } }""", "asks for .NET SDK 99.0.100")]
    [InlineData("Scratch.csproj", "<Project><", "does not restore")]
    [InlineData("All.slnx", """<Solution><Project Path="Gone.csproj" /></Solution>""", "Gone.csproj")]
    [InlineData("Broken.cs", "class Broken { int x = ; }", "Broken.cs(1,24): error CS1525")]
    public async Task A_target_that_does_not_build_gets_one_line_and_no_change(string file, string text, string message)
    {
        var project = feed.Project(Tools.Net10, referencesPackage: false);
        project.Write("A.cs", Tools.Lookup("A"));
        project.Write(file, text);
        Assert.Contains(message, (await project.HeadroomAsync("--fix")).Problem());
        Assert.Equal(Tools.Lookup("A"), project.Read("A.cs"));
    }

    [Fact]
    public async Task Help_has_examples_and_explain_prints_the_page()
    {
        Assert.Contains("headroom --since origin/main", (await feed.Folder().HeadroomAsync("--help")).Succeeded());
        string page = (await feed.Folder().HeadroomAsync("explain", "hr4003")).Succeeded();
        Assert.StartsWith("# HR4003: ", page);
        Assert.Contains("## Measured gain", page);
        Assert.DoesNotContain("<!--", page);
    }
}
