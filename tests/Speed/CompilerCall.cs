using System.Diagnostics;
using System.Reflection;
using System.Text.Json.Nodes;

namespace Headroom.Speed;

/// <summary>
/// The arguments that MSBuild gives the compiler for a project, with all of the SDK's performance rules on.
/// </summary>
internal sealed record CompilerCall(string Folder, string[] Arguments, bool IsDense)
{
    private static readonly string[] BuildOptions =
    [
        "-t:Rebuild", "-getItem:CscCommandLineArgs", "-p:ProvideCommandLineArgs=true", "-p:TreatWarningsAsErrors=false",
        "-p:EnableNETAnalyzers=true", "-p:AnalysisLevel=latest", "-p:AnalysisModePerformance=All",
        "-p:EnforceCodeStyleInBuild=false", "-p:RunAnalyzers=false",
    ];

    /// <summary>What the package's targets set, without which the analyzers stay off.</summary>
    private static readonly string[] TargetsConfig =
        ["is_global = true", "global_level = -1", "build_property.HeadroomTargetFrameworks ="];

    public static string Scratch { get; } =
        Directory.CreateDirectory(Path.Combine(Folders.Repository, "artifacts", "speed")).FullName;

    /// <param name="path">A project, or null for <see cref="DenseCode"/>.</param>
    public static CompilerCall For(string? path)
    {
        string project = Path.GetFullPath(path ?? WriteDenseProject());
        string folder = Path.GetDirectoryName(project)!;
        string json = Run(folder, ["build", project, .. BuildOptions]).Output;
        var arguments = JsonNode.Parse(json)!["Items"]!["CscCommandLineArgs"]!.AsArray()
            .Select(item => (string)item!["Identity"]!)
            .Where(argument => !argument.StartsWith("/skipanalyzers") && argument != "/noconfig");
        return new(folder, [.. arguments], IsDense: path is null);
    }

    /// <summary>A folder or file that the build recorded.</summary>
    public static string Recorded(string key) => typeof(CompilerCall).Assembly
        .GetCustomAttributes<AssemblyMetadataAttribute>()
        .Single(item => item.Key == key).Value!;

    /// <summary>
    /// Compiles with more analyzers, in a process of its own unless <paramref name="options"/> name a server.
    /// </summary>
    public (string Output, long PeakBytes) Compile(IEnumerable<string> analyzers, params string[] options)
    {
        string file = Path.Combine(Scratch, "arguments.rsp");
        string settings = Path.Combine(Scratch, "targets.globalconfig");
        string[] lines =
        [
            .. Arguments, $"/analyzerconfig:\"{settings}\"", "/reportanalyzer", "/preferreduilang:en",
            .. analyzers.Select(analyzer => $"/analyzer:\"{analyzer}\""),
        ];
        File.WriteAllLines(settings, TargetsConfig);
        File.WriteAllLines(file, lines);
        return Run(Folder, [Recorded("Compiler"), "/noconfig", .. options, "@" + file]);
    }

    public static (string Output, long PeakBytes) Run(string folder, params string[] arguments)
    {
        var start = new ProcessStartInfo("dotnet", arguments)
        {
            WorkingDirectory = folder,
            RedirectStandardOutput = true,
            Environment = { ["MSBUILDDISABLENODEREUSE"] = "1" },
        };
        using var process = Process.Start(start)!;
        var reading = process.StandardOutput.ReadToEndAsync();
        long peak = PeakBytesUntilExit(process);
        string output = reading.Result;

        // A peer's rule may be an error by default, which does not stop the analysis.
        bool isAnalysed = output.Contains("Total analyzer execution time") && !output.Contains("error CS");
        if (process.ExitCode != 0 && !isAnalysed)
        {
            var errors = output.Split('\n').Where(line => line.Contains("error")).Take(10);
            throw new InvalidOperationException($"The project does not build:\n{string.Join("\n", errors)}");
        }

        return (output, peak);
    }

    private static string WriteDenseProject()
    {
        var folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), "headroom-dense"));
        Array.ForEach(folder.GetFiles(), file => file.Delete());
        return DenseCode.WriteProject(folder.FullName, copies: 20);
    }

    private static long PeakBytesUntilExit(Process process)
    {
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

        return peak;
    }
}
