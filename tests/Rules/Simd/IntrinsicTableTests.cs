using System.Diagnostics;
using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Simd;

/// <summary>Holds the table against the CPU. <c>arm64-forms.sh</c> runs the same program on Arm64.</summary>
public sealed class IntrinsicTableTests
{
    private static readonly string Runner =
        File.ReadAllText(Path.Combine(Folders.Repository, "tests", "Rules", "Simd", "TableRunner.cs"));

    [Fact]
    public void EveryEquivalentEqualsItsIntrinsicWithAndWithoutSimd()
    {
        var entries = TableEntry.All("net10.0", 10, 7);
        string[] expected =
        [
            "Sse2.MultiplyAddAdjacent(", "Ssse3.AlignRight(", "Avx2.PermuteVar8x32(", "Avx.Compare(",
            "Sse41.DotProduct(", "Sse42.X64.Crc32(", "AdvSimd.Arm64.VectorTableLookup(",
        ];
        Assert.All(expected, call => Assert.Contains(entries, entry => entry.Call.StartsWith(call)));
        Assert.All(entries, entry => Assert.DoesNotMatch("Native|Estimate|Reciprocal", entry.Call + entry.Equivalent));

        string folder = Build("net10.0", entries);
        Run(folder, simd: true, "native.txt");
        Run(folder, simd: false, "software.txt", "native.txt");
    }

    [Fact]
    public void EquivalentsForAnOlderRuntimeCompileForIt() =>
        Build("net8.0", [.. TableEntry.All("net8.0", 8).DistinctBy(entry => (entry.Call.Split('(')[0], entry.Lane))]);

    private static string Build(string framework, List<TableEntry> entries)
    {
        string folder = Path.Combine(Folders.Repository, "artifacts", "forms", framework);
        Directory.CreateDirectory(folder);
        string source = TableProgram.Source(entries);
        File.WriteAllText(Path.Combine(folder, "Entries.cs"), source);
        File.WriteAllText(Path.Combine(folder, "Forms.runtimeconfig.json"), $$"""
            {
              "runtimeOptions": { "framework": { "name": "Microsoft.NETCore.App", "version": "{{framework[3..]}}.0" } }
            }
            """);

        using var image = File.Create(Path.Combine(folder, "Forms.dll"));
        var errors = TableProgram.Compile(framework, Runner, source).Emit(image).Diagnostics
            .Where(found => found.Severity == DiagnosticSeverity.Error)
            .Take(20)
            .ToList();
        Assert.True(errors.Count == 0, $"In {folder}/Entries.cs:\n{string.Join("\n", errors)}");
        return folder;
    }

    private static void Run(string folder, bool simd, params string[] files)
    {
        var start = new ProcessStartInfo("dotnet", ["Forms.dll", .. files])
        {
            WorkingDirectory = folder,
            RedirectStandardOutput = true,
        };
        start.Environment["DOTNET_EnableHWIntrinsic"] = simd ? "1" : "0";

        // The vector code under test is the optimising JIT's. The software fallback is the same at any tier.
        start.Environment["DOTNET_TieredCompilation"] = simd ? "0" : "1";
        using var process = Process.Start(start)!;
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        Assert.True(process.ExitCode == 0, output);
    }
}
