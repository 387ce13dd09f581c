using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Measurement;

/// <summary>
/// Holds the "after" of each benchmark pair against the real fix, or writes it if <c>HEADROOM_UPDATE_PAIRS</c> names
/// its rule or family.
/// </summary>
public sealed partial class PairTests
{
    public static readonly string Folder = Path.Combine(Folders.Repository, "tests", "Benchmarks", "Pairs");

    private const int MostLightbulbs = 20;
    private static readonly string? Update =
        Environment.GetEnvironmentVariable("HEADROOM_UPDATE_PAIRS") is { Length: > 0 } prefix ? prefix : null;

    /// <summary>What the benchmark project gives every pair: its implicit usings and the helpers.</summary>
    private static readonly string[] Surroundings =
    [
        "global using System; global using System.Collections.Generic; global using System.IO;"
            + " global using System.Linq; global using System.Net.Http;"
            + " global using System.Threading; global using System.Threading.Tasks;",
        .. Directory.GetFiles(Folder, "*.cs").Select(File.ReadAllText),
    ];

    public static TheoryData<string> Befores =>
    [
        .. Directory.GetFiles(Folder, "*.Before.cs", SearchOption.AllDirectories)
            .Select(path => Path.GetRelativePath(Folder, path).Replace('\\', '/'))
            .Where(path => path.StartsWith(Update ?? "HR", StringComparison.Ordinal))
            .Order(),
    ];

    [Theory]
    [MemberData(nameof(Befores))]
    public async Task AfterIsWhatTheFixMakesOfBefore(string file)
    {
        string id = file.Split('/')[0];
        string before = File.ReadAllText(Path.Combine(Folder, file));
        var fixture = new Fixture(before)
        {
            IsWholeFile = true,
            OtherFiles = Surroundings,
            Frameworks = [file.Contains("/Net10/") ? "net10.0" : "net8.0"],
            Nullable = true,
            Settings = [.. Setting().Matches(before).Select(match => match.Groups[1].Value)],
            GeneratesRegexes = before.Contains("Regex"),
        };

        string rewritten = await FixAsync(Workspaces.Load(fixture), id);
        Assert.True(rewritten != before, $"{id} does not change {file}.");

        string after = Namespace().Replace(rewritten, "${stem}.After;");
        string path = Path.Combine(Folder, file.Replace(".Before.cs", ".After.cs"));
        if (Update is not null)
        {
            File.WriteAllText(path, after);
        }

        Assert.True(
            File.Exists(path) && File.ReadAllText(path) == after,
            $"Run this test with HEADROOM_UPDATE_PAIRS={id} and measure again. The fix now gives\n{after}");
    }

    /// <summary>The pair's file after Fix All or, if that leaves it alone, after each lightbulb in turn.</summary>
    private static async Task<string> FixAsync(Solution original, string id)
    {
        static async Task<string> TextAsync(Solution solution) => (await solution.TextsAsync())[0];

        var project = original.Projects.Single();
        var errors = (await project.GetCompilationAsync())!.GetDiagnostics()
            .Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error);
        Assert.Empty(errors);

        var solution = await Product.FixAllAsync(original, id);
        if (await TextAsync(solution) == await TextAsync(original))
        {
            string path = project.Documents.First().FilePath!;
            for (int applied = 0; applied < MostLightbulbs; applied++)
            {
                solution = await ApplyLightbulbAsync(solution, id, path) ?? solution;
            }
        }

        return await TextAsync(solution);
    }

    private static async Task<Solution?> ApplyLightbulbAsync(Solution solution, string id, string path)
    {
        foreach (var finding in (await Product.AnalyzeAsync(solution, id))
            .Where(finding => finding.Location.SourceTree?.FilePath == path))
        {
            if (await Product.LightbulbAsync(solution, finding) is { } action)
            {
                return await action.ApplyAsync(solution);
            }
        }

        return null;
    }

    [GeneratedRegex("""^\[Pair\((?:.|\n\s)*?\bSetting = "([^"]*)""", RegexOptions.Multiline)]
    private static partial Regex Setting();

    [GeneratedRegex(@"^(?<stem>namespace Pairs\.\w+\.\w+)\.Before;", RegexOptions.Multiline)]
    private static partial Regex Namespace();
}
