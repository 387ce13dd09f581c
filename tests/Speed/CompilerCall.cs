using System.Diagnostics;
using System.Reflection;
using System.Text.Json.Nodes;

namespace Headroom.Speed;

/// <summary>The arguments that MSBuild gives the compiler for a project, with all of the SDK's performance rules on.</summary>
internal sealed record CompilerCall(string Folder, string[] Arguments, bool IsDense)
{
    public static string Scratch { get; } = Directory.CreateDirectory(Path.Combine(Folders.Repository, "artifacts", "speed")).FullName;

    public static CompilerCall For(string? path)
    {
        var dense = path is null ? Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), "headroom-dense")) : null;
        Array.ForEach(dense?.GetFiles() ?? [], file => file.Delete());
        string project = Path.GetFullPath(path ?? DenseCode.WriteProject(dense!.FullName, copies: 20)), folder = Path.GetDirectoryName(project)!;
        string json = Run(
            folder,
            "build", project, "-t:Rebuild", "-getItem:CscCommandLineArgs", "-p:ProvideCommandLineArgs=true", "-p:TreatWarningsAsErrors=false", "-p:EnableNETAnalyzers=true",
            "-p:AnalysisLevel=latest", "-p:AnalysisModePerformance=All", "-p:EnforceCodeStyleInBuild=false", "-p:RunAnalyzers=false").Output;
        var arguments = JsonNode.Parse(json)!["Items"]!["CscCommandLineArgs"]!.AsArray().Select(item => (string)item!["Identity"]!);
        return new(folder, [.. arguments.Where(argument => !argument.StartsWith("/skipanalyzers") && argument != "/noconfig")], path is null);
    }

    /// <summary>A folder or file that the build recorded.</summary>
    public static string Recorded(string key) => typeof(CompilerCall).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>().Single(item => item.Key == key).Value!;

    /// <summary>Compiles with more analyzers, in a process of its own unless <paramref name="options"/> name a server.</summary>
    public (string Output, long PeakBytes) Compile(IEnumerable<string> analyzers, params string[] options)
    {
        string file = Path.Combine(Scratch, "arguments.rsp");
        File.WriteAllLines(file, [.. Arguments, "/reportanalyzer", "/preferreduilang:en", .. analyzers.Select(analyzer => $"/analyzer:\"{analyzer}\"")]);
        return Run(Folder, [Recorded("Compiler"), "/noconfig", .. options, "@" + file]);
    }

    public static (string Output, long PeakBytes) Run(string folder, params string[] arguments)
    {
        var start = new ProcessStartInfo("dotnet", arguments) { WorkingDirectory = folder, RedirectStandardOutput = true };
        start.Environment["MSBUILDDISABLENODEREUSE"] = "1";
        using var process = Process.Start(start)!;
        var output = process.StandardOutput.ReadToEndAsync();
        long peak = 0;
        while (!process.WaitForExit(50))
        {
            try
            {
                process.Refresh();
                peak = Math.Max(peak, process.PeakWorkingSet64);
            }
            catch (InvalidOperationException)
            {
                // It has just exited.
            }
        }

        // A peer's rule may be an error by default, which does not stop the analysis.
        return process.ExitCode == 0 || (output.Result.Contains("Total analyzer execution time") && !output.Result.Contains("error CS"))
            ? (output.Result, peak)
            : throw new InvalidOperationException($"The project does not build:\n{string.Join("\n", output.Result.Split('\n').Where(line => line.Contains("error")).Take(10))}");
    }
}
