extern alias Tasks;

using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Text;
using Tasks::Headroom.Tasks;

namespace Headroom.Tests.Hosting;

/// <summary>From project files, through the package's build task, to the findings in <c>App/Code.cs</c>.</summary>
public sealed class OtherBuildsTests : IDisposable
{
    private const string Code = """
        using System.Collections.Generic;
        using System.Linq;

        internal class Clock { }

        public static class Code
        {
            public static object Sort(int[] items) => items.OrderBy(x => x);
            public static int Find(Dictionary<int, int> map) => map.ContainsKey(1) ? map[1] : 0;
            public static int Next(Dictionary<int, int> map) => map.ContainsKey(1) ? map[1] + 1 : 0;
        }
        """;

    private const string Everything = "Clock Sort Find Next";
    private const string Net10 = "<TargetFramework>net10.0</TargetFramework>";
    private const string OnWindows = "Condition=\"'$(OS)' == 'Windows_NT'\"";
    private const string Subclass = "internal sealed class FakeClock : Clock { }";

    private readonly string _root = Directory.CreateTempSubdirectory("headroom-builds-").FullName;

    public OtherBuildsTests() => Directory.CreateDirectory(Path.Combine(_root, ".git"));

    [Theory]
    [InlineData(Net10, "net10.0")]
    [InlineData($"{Net10}<TargetFramework {OnWindows}>net48</TargetFramework>", "net10.0,net48")]
    [InlineData(
        "<TargetFrameworks>net10.0</TargetFrameworks>"
            + $"<TargetFrameworks {OnWindows}>$(TargetFrameworks);net48</TargetFrameworks>",
        "net10.0,net48")]
    [InlineData($"<Old {OnWindows}>net48</Old><TargetFrameworks>net10.0;$(Old)</TargetFrameworks>", "net10.0,net48")]
    [InlineData("<TargetFrameworks>net10.0;$(FromTheSdk)</TargetFrameworks>", "net10.0")]
    [InlineData($"{Net10}<TargetFramework {OnWindows}>$(FromTheSdk)</TargetFramework>", "net10.0,unknown")]
    [InlineData($"<TargetFramework>net48</TargetFramework>{Net10}", "net10.0")]
    [InlineData("<New Condition=\"'$(New)' == ''\">net10.0</New><TargetFramework>$(New)</TargetFramework>", "net10.0")]
    [InlineData(
        $"{Net10}<TargetFramework Condition=\"'$(MSBuildProjectName)' == 'Old'\">net48</TargetFramework>", "net10.0")]
    [InlineData($"{Net10}<LangVersion {OnWindows}>7.3</LangVersion>", "net10.0,net10.0/7.3")]
    [InlineData(
        "<TargetFrameworks>net10.0;net48</TargetFrameworks><LangVersion>14.0</LangVersion>", "net10.0/14.0,net48/14.0")]
    [InlineData(
        """
        <TargetFrameworks>net10.0;net48</TargetFrameworks>
        <LangVersion Condition="'$(TargetFramework)' != 'net10.0'">9.0</LangVersion>
        """,
        "net10.0,net48/9.0")]
    public void Lists_every_target_that_a_project_may_have(string properties, string targets)
    {
        WriteProject("App/App.csproj", properties);
        Assert.Equal(targets, Outline().Targets());
    }

    [Theory]
    [InlineData("Directory.Build.props", "")]
    [InlineData("Directory.Build.targets", "")]
    [InlineData("eng/Old.props", @"..\eng\Old.props")]
    [InlineData("eng/Old.props", "$(MSBuildThisFileDirectory)../eng/*.props")]
    [InlineData("eng/Old.props", "$(RepoRoot)eng/Old.props")]
    [InlineData("Old.props", "$([MSBuild]::GetPathOfFileAbove('Old.props', '$(MSBuildThisFileDirectory)../'))")]
    public void Follows_imports(string file, string import)
    {
        Write(file, $"<Project><PropertyGroup {OnWindows}><LangVersion>7.3</LangVersion></PropertyGroup></Project>");
        WriteProject("App/App.csproj", Net10, more: $"<Import Project=\"{import}\" />");
        Assert.Equal("net10.0,net10.0/7.3", Outline().Targets());
    }

    [Fact]
    public void Takes_every_branch_of_a_choice_until_one_is_sure()
    {
        WriteProject("App/App.csproj", Net10, more: $"""
            <Choose>
              <When {OnWindows}><PropertyGroup><TargetFramework>net48</TargetFramework></PropertyGroup></When>
              <When Condition="'a' == 'A'">
                <PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup>
              </When>
              <Otherwise><PropertyGroup><TargetFramework>net6.0</TargetFramework></PropertyGroup></Otherwise>
            </Choose>
            """);
        Assert.Equal("net10.0,net48,net8.0", Outline().Targets());
    }

    [Theory]
    [InlineData("", "", Everything)]
    [InlineData($"<TargetFramework {OnWindows}>netstandard20</TargetFramework>", "", "Clock Find Next")]
    [InlineData("<CheckForOverflowUnderflow>true</CheckForOverflowUnderflow>", "", Everything)]
    [InlineData($"<CheckForOverflowUnderflow {OnWindows}>true</CheckForOverflowUnderflow>", "", "Clock Sort Find")]
    [InlineData("", $"<InternalsVisibleTo Include=\"Tests\" {OnWindows} />", "Sort Find Next")]
    [InlineData("", $"<Compile Include=\"../Windows/*.cs\" {OnWindows} />", "Sort Find Next")]
    [InlineData("", "<Compile Include=\"../$(OS)/*.cs\" />", "Sort Find Next")]
    public async Task A_condition_costs_only_the_findings_it_affects(string properties, string items, string proven)
    {
        Write("Windows/FakeClock.cs", Subclass);
        WriteProject("App/App.csproj", Net10 + properties, items);
        Assert.Equal(proven, await ProvenAsync());
    }

    [Theory]
    [InlineData("", Everything)]
    [InlineData(OnWindows, "Sort Find Next")]
    public async Task A_removed_file_counts_if_some_build_keeps_it(string condition, string proven)
    {
        Write("App/Fakes/FakeClock.cs", Subclass + "\f");
        WriteProject("App/App.csproj", Net10, $@"<Compile Remove='Fakes\**' {condition} />");
        Assert.Equal(proven, await ProvenAsync());
    }

    [Theory]
    [InlineData("Lib/Lib.csproj", "<Compile Include='../App/Code.cs' />", "Find Next")]
    [InlineData("Lib/Lib.csproj", @"<Compile Include='..\App\**\*.cs' />", "Find Next")]
    [InlineData("Lib/Lib.csproj", "<Compile Include='../App/*.cs' Exclude='../App/Code.cs' />", Everything)]
    [InlineData("Lib/Lib.csproj", "", Everything)]
    [InlineData("tests/Old/Lib/Lib.csproj", "<Compile Include='$(RepoRoot)App/Code.cs' />", "Find Next")]
    public async Task A_file_suits_every_project_that_compiles_it(string other, string items, string proven)
    {
        Write("All.slnx", "<Solution><Project Path=\"tests/Old/Lib/Lib.csproj\" /></Solution>");
        Write(other.Replace(".csproj", ".cs"), Subclass);
        WriteProject(other, "<TargetFramework>netstandard2.0</TargetFramework>", items);
        WriteProject("App/App.csproj", Net10);
        Assert.Equal(proven, await ProvenAsync());
    }

    [Fact]
    public async Task A_shared_project_suits_an_old_style_project_that_imports_it()
    {
        Write("Shared/Shared.projitems", """
            <Project><ItemGroup><Compile Include="$(MSBuildThisFileDirectory)Code.cs" /></ItemGroup></Project>
            """);
        Write("Old/Old.csproj", """
            <Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
              <PropertyGroup><TargetFrameworkVersion>v4.7.2</TargetFrameworkVersion></PropertyGroup>
              <Import Project="..\Shared\Shared.projitems" />
            </Project>
            """);
        Write("Broken/Broken.csproj", "<Project><");
        WriteProject("App/App.csproj", Net10, more: "<Import Project='../Shared/Shared.projitems' />");
        Assert.Equal("Clock Find Next", await ProvenAsync("Shared/Code.cs"));
    }

    [Theory]
    [InlineData("", false)]
    [InlineData(OnWindows, true)]
    public async Task A_fix_does_not_count_on_a_global_using_that_comes_and_goes(string condition, bool imports)
    {
        const string Parse = "static class C { static int F(string s) => int.Parse(s.Substring(1)); }";
        WriteProject("App/App.csproj", Net10, $"<Using Include='System' {condition} />");
        var solution = await Product.FixAllAsync(Load("App/Code.cs", Parse, "global using System;"), "HR3005");
        string text = (await solution.TextsAsync())[0];
        Assert.Contains("AsSpan", text);
        Assert.Equal(imports, text.Contains("using System;"));
    }

    [Fact]
    public async Task A_conditional_using_may_take_over_a_call()
    {
        const string Own = "namespace Own { static class Sorts { public static int[] Order(this int[] all) => all; } }";
        WriteProject("App/App.csproj", Net10, $"<Using Include='Own' {OnWindows} />");
        var finding = Assert.Single(await Product.AnalyzeAsync(Load("App/Code.cs", Code, Own), "HR1004"));
        Assert.Contains("another extension method named 'Order'", finding.GetMessage());
    }

    [Theory]
    [InlineData("packages/kit/Code.cs")]
    [InlineData("App/obj/Code.cs")]
    public async Task A_file_that_the_project_does_not_own_has_no_finding(string file)
    {
        WriteProject("App/App.csproj", Net10);
        Assert.Empty(await Product.AnalyzeAsync(Load(file, Code)));
    }

    [Fact]
    public async Task The_analyzers_stay_off_without_the_targets_file()
    {
        var project = Workspaces.Load(Code).Projects.Single();
        Assert.NotEmpty(await Product.AnalyzeAsync(project.Solution));
        var bare = project.RemoveAnalyzerConfigDocuments([.. project.AnalyzerConfigDocuments.Select(file => file.Id)]);
        Assert.Empty(await Product.AnalyzeAsync(bare.Solution));
    }

    public void Dispose() => Directory.Delete(_root, recursive: true);

    private string FullPath(string file) => Path.GetFullPath(Path.Combine(_root, file));

    private void Write(string file, string text)
    {
        Directory.CreateDirectory(Path.GetDirectoryName(FullPath(file))!);
        File.WriteAllText(FullPath(file), text);
    }

    private void WriteProject(string file, string properties, string items = "", string more = "") => Write(file, $"""
        <Project Sdk="Microsoft.NET.Sdk">
          <PropertyGroup>{properties}</PropertyGroup>
          <ItemGroup>{items}</ItemGroup>
          {more}
        </Project>
        """);

    private ProjectOutline Outline() => new(FullPath("App/App.csproj"), new ProjectCache(), ["net10.0"]);

    private Solution Load(string file, string code, params string[] otherFiles)
    {
        Write(file, code);
        var outline = Outline();
        var description = new Description(outline, [FullPath(file)], [FullPath("packages"), "obj", _root]);
        string targets = $"build_property.HeadroomTargetFrameworks = {outline.Targets()}";
        var fixture = new Fixture(code) { IsWholeFile = true, OtherFiles = otherFiles, Settings = [targets] };
        var document = Workspaces.Load(fixture).Projects.Single().Documents.First();
        var project = document.WithFilePath(Path.Combine(_root, "App", "..", file)).Project;
        var text = SourceText.From(description.Write(new ProjectCache(), description.NeighboursIn(""), []).ToString());
        var added = project.AddAdditionalDocument(OtherBuilds.FileName, text, filePath: FullPath(OtherBuilds.FileName));
        return added.Project.Solution;
    }

    /// <summary>The names of the declarations that have a proven finding.</summary>
    private async Task<string> ProvenAsync(string file = "App/Code.cs")
    {
        var lines = (await Product.AnalyzeAsync(Load(file, Code)))
            .Where(finding => finding.IsProven())
            .Select(finding => Code.Split('\n')[finding.Location.GetLineSpan().StartLinePosition.Line]);
        return string.Join(" ", lines.Select(line => Everything.Split(' ').First(line.Contains)));
    }
}
