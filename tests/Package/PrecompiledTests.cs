namespace Headroom.Package.Tests;

public sealed class PrecompiledTests(Feed feed) : IClassFixture<Feed>
{
    [PrecompiledFact]
    public void Native_code_is_run_unless_turned_off_and_finds_the_same_in_the_code_of_every_rule()
    {
        var project = feed.Project("<TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings><AllowUnsafeBlocks>true</AllowUnsafeBlocks><Nullable>enable</Nullable>");
        string pairs = Path.Combine(Shell.Repository, "tests", "Benchmarks", "Pairs");
        foreach (var (number, file) in Directory.GetFiles(pairs, "*.cs").Concat(Directory.GetFiles(pairs, "*.Before.cs", SearchOption.AllDirectories)).Index())
        {
            project.Write($"File{number}.cs", File.ReadAllText(file));
        }

        var (native, plain) = (Build(project), Build(project, "-p:HeadroomPrecompiled=false"));

        Assert.True(plain.Findings.Length > 50);
        Assert.Equal(plain.Findings, native.Findings);
        Assert.True(native.CompiledMethods < plain.CompiledMethods / 4, $"{native.CompiledMethods} of {plain.CompiledMethods} methods were still compiled.");
    }

    [PrecompiledFact]
    public void A_missing_damaged_or_foreign_copy_is_passed_over()
    {
        var project = feed.Sample();
        string[] expected = Build(project).Findings;
        byte[] copy = File.ReadAllBytes(Directory.GetFiles(project["../packages"], "Headroom.Analyzers.dll", SearchOption.AllDirectories).Single(file => file.Contains("linux-x64")));
        File.WriteAllBytes(project["cut.dll"], copy[..(copy.Length / 2)]);
        File.Copy(typeof(Feed).Assembly.Location, project["foreign.dll"]);

        Assert.NotEmpty(expected);
        Assert.All(["missing.dll", "cut.dll", "foreign.dll"], (string file) => Assert.Equal(expected, Build(project, "--no-restore", $"-p:HeadroomPrecompiledCopy={project[file]}").Findings));
    }

    /// <summary>Builds with a compiler process of its own, whose runtime lists the methods that it has to compile.</summary>
    private static (string[] Findings, int CompiledMethods) Build(Scratch project, params string[] arguments)
    {
        string log = project[$"{Guid.NewGuid():N}.log"];
        string output = Shell.Run(
            project.Folder,
            "env",
            [$"DOTNET_JitStdOutFile={log}", "DOTNET_JitDisasmSummary=1", "dotnet", "build", "--no-incremental", "-p:UseSharedCompilation=false", "-p:HeadroomMode=all", .. arguments]).Succeeded();
        Assert.DoesNotContain("AD0001", output);
        return (
            [.. output.Split('\n').Where(line => line.Contains("warning HR")).Distinct().Order()],
            File.ReadLines(log).Count(line => line.Contains("JIT compiled Headroom.") && !line.Contains("Tier1")));
    }
}
