namespace Headroom.Package.Tests;

public sealed class TryTests(Feed feed) : IClassFixture<Feed>
{
    [Fact]
    public void With_no_path_it_shows_the_diff_of_a_copy_of_the_sample()
    {
        string sample = Path.Combine(Shell.Repository, "tests", "Sample", "Shop.cs"), before = File.ReadAllText(sample);
        string output = Try().Succeeded();
        Assert.Contains("+ internal sealed class Shop", output);
        Assert.Contains("needs review: 'restock()'", output);
        Assert.Equal(before, File.ReadAllText(sample));
    }

    [Fact]
    public void It_lists_without_fixing_and_then_fixes_only_what_it_is_asked_to()
    {
        var project = feed.Sample(referencesPackage: false);
        project.Write("Other.cs", "public static class Other { public static int[] None() => new int[0]; }");
        string[] untouched = ["Scratch.csproj", "Other.cs", "Picture.cs"], before = [.. untouched.Select(project.Read)];

        var listing = Try(project.Folder, "--check");
        Assert.Equal(2, listing.ExitCode);
        Assert.Contains("Shop.cs(5,16): Seal 'Shop'", listing.Output);
        Assert.DoesNotContain("sealed", project.Read("Shop.cs"));

        Assert.Contains("Changed 1 file", Try(project["Scratch.csproj"], "--fix", "--rules", "HR1*,HR2001", "--check").Succeeded());
        Assert.Contains("sealed", project.Read("Shop.cs"));
        Assert.Equal(before, untouched.Select(project.Read));
    }

    [Fact]
    public void It_fixes_a_generated_file_only_when_told_to()
    {
        var project = feed.Project("<TargetFramework>net10.0</TargetFramework>", referencesPackage: false);
        project.Write("Table.g.cs", "class Table { }");
        Assert.Contains("No findings", Try(project.Folder).Succeeded());
        Try(project.Folder, "--fix", "--generated").Succeeded();
        Assert.Equal("sealed class Table { }", project.Read("Table.g.cs"));
    }

    [Fact]
    public void It_puts_the_files_back_if_the_rebuild_fails()
    {
        var project = feed.Sample(referencesPackage: false, more: """
            <Target Name="Refuse" AfterTargets="Build" Condition="$([System.IO.File]::ReadAllText('Shop.cs').Contains('sealed'))">
              <Error Text="Shop must stay open." />
            </Target>
            """);
        byte[] before = File.ReadAllBytes(project["Shop.cs"]);
        string output = Try(project.Folder, "--fix", "--rules", "HR2001").Failed();
        Assert.Contains("Shop must stay open.", output);
        Assert.Contains("The files were put back", output);
        Assert.Equal(before, File.ReadAllBytes(project["Shop.cs"]));
    }

    [Fact]
    public void It_changes_nothing_in_a_target_that_does_not_build()
    {
        var project = feed.Sample(referencesPackage: false);
        project.Write("Broken.cs", "class Broken { int x = ; }");
        string output = Try(project.Folder, "--fix").Failed();
        Assert.Contains("does not build, so nothing was changed", output);
        Assert.Contains("error CS1525", output);
        Assert.DoesNotContain("sealed", project.Read("Shop.cs"));
    }

    [Theory]
    [InlineData("nowhere", "There is no file or folder")]
    [InlineData("LICENSE", "is neither a C# project nor a solution")]
    [InlineData("docs", "There is no C# project or solution in")]
    [InlineData("--fast", "There is no option --fast")]
    public void It_explains_a_wrong_argument(string argument, string message) => Assert.Contains(message, Try(argument).Failed());

    private static Result Try(params string[] arguments) => Shell.Run(Shell.Repository, "dotnet", ["run", "try.cs", "--", .. arguments]);
}
