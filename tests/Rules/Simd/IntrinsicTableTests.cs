using System.Diagnostics;
using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Simd;

/// <summary>Holds the table against the processor. <c>arm64-forms.sh</c> runs the same program on Arm64 and compares the machines.</summary>
public sealed class IntrinsicTableTests
{
    private static readonly string Runner = File.ReadAllText(Path.Combine(Folders.Repository, "tests", "Rules", "Simd", "FormRunner.cs"));

    [Fact]
    public void EveryFormEqualsItsInstructionWithAndWithoutSimd()
    {
        var entries = FormProgram.Entries("net10.0", 10, 7);
        string[] expected = ["Sse2.MultiplyAddAdjacent(", "Ssse3.AlignRight(", "Avx2.PermuteVar8x32(", "Avx.Compare(", "Sse41.DotProduct(", "Sse42.X64.Crc32(", "AdvSimd.Arm64.VectorTableLookup("];
        Assert.All(expected, call => Assert.Contains(entries, entry => entry.Call.StartsWith(call)));
        Assert.DoesNotContain(entries, entry => entry.Form.Contains("Native") || entry.Form.Contains("Estimate") || entry.Call.Contains("Reciprocal"));

        string folder = Build("net10.0", entries);
        Run(folder, "1", "native.txt");
        Run(folder, "0", "software.txt", "native.txt");
    }

    [Fact]
    public void FormsForAnOlderRuntimeCompileForIt() =>
        Build("net8.0", [.. FormProgram.Entries("net8.0", 8).DistinctBy(entry => (entry.Call.Split('(')[0], entry.Lane))]);

    private static string Build(string framework, List<FormProgram.Entry> entries)
    {
        string folder = Directory.CreateDirectory(Path.Combine(Folders.Repository, "artifacts", "forms", framework)).FullName;
        string source = FormProgram.Source(entries);
        File.WriteAllText(Path.Combine(folder, "Entries.cs"), source);
        File.WriteAllText(
            Path.Combine(folder, "Forms.runtimeconfig.json"),
            $$"""{ "runtimeOptions": { "framework": { "name": "Microsoft.NETCore.App", "version": "{{framework[3..]}}.0" } } }""");
        using var image = File.Create(Path.Combine(folder, "Forms.dll"));
        var errors = FormProgram.Compile(framework, Runner, source).Emit(image).Diagnostics.Where(found => found.Severity == DiagnosticSeverity.Error).ToList();
        Assert.True(errors.Count == 0, string.Join("\n", errors.Take(20).Select(error => $"{error} in {source.Split('\n').ElementAtOrDefault(error.Location.GetLineSpan().StartLinePosition.Line)}")));
        return folder;
    }

    private static void Run(string folder, string simd, params string[] files)
    {
        var start = new ProcessStartInfo("dotnet", ["Forms.dll", .. files]) { WorkingDirectory = folder, RedirectStandardOutput = true };
        start.Environment["DOTNET_EnableHWIntrinsic"] = simd;

        // The vector code under test is the optimising JIT's. The software fallback is the same at any tier.
        start.Environment["DOTNET_TieredCompilation"] = simd == "1" ? "0" : "1";
        using var process = Process.Start(start)!;
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        Assert.True(process.ExitCode == 0, output);
    }
}
