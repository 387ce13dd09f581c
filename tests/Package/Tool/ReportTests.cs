using System.Text;
using System.Text.Json.Nodes;
using Headroom.CodeFixes.Engine;
using Headroom.Tool.Commands;
using Headroom.Tool.Reports;
using Headroom.Tool.Workspace;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Package.Tests.Tool;

public sealed class ReportTests(Feed feed) : IClassFixture<Feed>
{
    private const string OddName = "[red]a`|<b> #1 @you\u001b[2J\n# é.cs";

    private static readonly string Root = Path.GetFullPath("/code");

    [Fact]
    public async Task Text_has_no_colour_in_a_log_and_takes_no_path_for_markup()
    {
        var output = new MemoryStream();
        new TextReport(await ReportAsync(), new Terminal(Root, output, TextWriter.Null).OutputConsole).Write();
        string text = Encoding.UTF8.GetString(output.ToArray());
        Assert.Contains("\n  [red]a`|<b> #1 @you [2J # é.cs(1,7): ", text);
        Assert.Matches(@"Refused HR2001 at .*\(1,7\): it would add CS0509\.", text);
        Assert.DoesNotContain('\u001b', text);
    }

    [Fact]
    public async Task Markdown_gives_the_gain_and_keeps_a_path_in_a_code_span()
    {
        string text = MarkdownReport.Of(await ReportAsync());
        Assert.Matches(@"\| HR2001 \| .+ \| 1 \| [\d.]+×( to [\d.]+×)? \|", text);
        Assert.Contains("- HR2001 `` [red]a`|<b> #1 @you [2J # é.cs(1,7) ``", text);
        Assert.Contains("it would add CS0509", text);
    }

    [Fact]
    public async Task Sarif_has_the_rule_a_relative_uri_and_what_was_not_done()
    {
        var log = JsonNode.Parse(SarifReport.Of(await ReportAsync()))!;
        var run = Assert.Single(log["runs"]!.AsArray())!;
        var result = Assert.Single(run["results"]!.AsArray())!;
        var place = result["locations"]![0]!["physicalLocation"]!;
        string uri = (string)place["artifactLocation"]!["uri"]!;
        Assert.Equal("2.1.0 HR2001 warning", $"{log["version"]} {result["ruleId"]} {result["level"]}");
        Assert.Equal(7, (int?)place["region"]!["startColumn"]);
        Assert.Equal("HR2001", (string?)run["tool"]!["driver"]!["rules"]![0]!["id"]);
        Assert.Matches(@"^[\w%.]+$", uri);
        Assert.Equal(OddName, Uri.UnescapeDataString(uri));
        Assert.Contains("CS0509", run["invocations"]![0]!["toolExecutionNotifications"]!.ToJsonString());
    }

    [Theory]
    [InlineData("utf-8", "\n", "\n")]
    [InlineData("utf-8", "\r\n", "")]
    [InlineData("utf-8", "\r", "\r")]
    [InlineData("utf-16", "\r\n", "\r\n")]
    [InlineData("latin1", "\n", "")]
    public void Git_applies_a_patch_byte_for_byte(string encodingName, string lineEnd, string lastLineEnd)
    {
        var (encoding, folder, random) = (Encoding.GetEncoding(encodingName), feed.Folder(), new Random(1));
        byte[] Bytes(IEnumerable<string> lines) =>
            [.. encoding.GetPreamble(), .. encoding.GetBytes(string.Join(lineEnd, lines) + lastLineEnd)];
        IEnumerable<string> Edit(string line) => random.Next(20) switch
        {
            0 => [],
            1 => ["++ new", line],
            2 => ["changed"],
            _ => [line],
        };

        string[] lines = [.. Enumerable.Range(0, 30).Select(number => $"é {number}")];
        var changes = Enumerable.Range(0, 40)
            .Select(number => new FileChange(folder[$"é {number}.cs"], Bytes(lines), Bytes(lines.SelectMany(Edit))))
            .Where(change => !change.Before.SequenceEqual(change.After))
            .ToList();
        changes.ForEach(change => File.WriteAllBytes(change.Path, change.Before));
        using (var patch = File.Create(folder["fixes.patch"]))
        {
            PatchReport.Write(new(folder.Folder) { Changes = changes }, patch);
        }

        folder.Git("apply", "fixes.patch");
        Assert.All(changes, change => Assert.Equal(change.After, File.ReadAllBytes(change.Path)));
    }

    [Theory]
    [InlineData("sealed class Clock { }", true)]
    [InlineData("class Clock { int now; }", false)]
    public async Task An_edit_is_compiled_for_Release_too(string edit, bool breaksRelease)
    {
        const string InRelease = "\n#if !DEBUG\nclass Fast : Clock { }\n#endif";
        var before = Load("class Clock { }" + InRelease);
        var after = before.WithText(SourceText.From(edit + InRelease));
        string? error = await ReleaseCheck.NewErrorAsync(before.Project.Solution, after.Project.Solution, default);
        Assert.Equal(breaksRelease, error?.Contains("CS0509") == true);
    }

    private static Document Load(string code)
    {
        var info = ProjectInfo.Create(ProjectId.CreateNewId(), default, "App", "App", LanguageNames.CSharp)
            .WithFilePath(Path.Combine(Root, "App.csproj"))
            .WithParseOptions(new CSharpParseOptions(preprocessorSymbols: ["DEBUG"]))
            .WithCompilationOptions(new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary))
            .WithMetadataReferences([MetadataReference.CreateFromFile(typeof(object).Assembly.Location)]);
        return new AdhocWorkspace().AddProject(info)
            .WithSetting("build_property.HeadroomTargetFrameworks", "net10.0")
            .AddDocument("Code.cs", code, filePath: Path.Combine(Root, OddName));
    }

    private static async Task<Report> ReportAsync()
    {
        var findings = await new FixSession(Load("class Clock { }").Project.Solution).FindAsync();
        return new(Root) { Findings = findings, Refused = [new(findings.Single(), "it would add CS0509")] };
    }
}
