using System.Runtime.InteropServices;
using Headroom.CodeFixes.Engine;

namespace Headroom.Speed;

/// <summary>The CPU time and peak memory of <c>headroom --fix</c> beside those of one <c>dotnet format</c>.</summary>
internal static class ToolCost
{
    /// <summary>Started directly, so that its memory is measured and not that of the <c>dotnet</c> command.</summary>
    private static string DotnetFormat => Path.GetFullPath(
        Path.Combine(CompilerCall.Recorded("Compiler"), "../../../DotnetTools/dotnet-format/dotnet-format.dll"));

    /// <param name="folder">Holds one project and all that it needs. Null stands for the dense code.</param>
    /// <param name="limit">The most that the tool's share of the time may be.</param>
    public static void Measure(string? folder, double limit, Targets targets)
    {
        string tool = Build();
        string[] rules = [.. FixSession.Rules.Select(rule => rule.Id)];

        Action<string> fill = folder is null ? Dense(copies: 20) : copy => Copy(folder, copy);
        var ours = FixWithTool(fill, tool);
        var format = Fix(
            fill, Reference(tool), [DotnetFormat, "analyzers", "--severity", "info", "--diagnostics", .. rules]);

        Console.WriteLine($"The tool changed {ours.Files} files, and dotnet format {format.Files}.");
        targets.AtMost(
            limit, ours.Seconds / format.Seconds, $"CPU time, {ours.Seconds:F0} s over {format.Seconds:F0} s");
        targets.AtMost(
            1, ours.Megabytes / format.Megabytes, $"peak memory, {ours.Megabytes} over {format.Megabytes} MB");
    }

    /// <summary>How the tool's cost grows with ten times the code.</summary>
    public static void MeasureGrowth(Targets targets)
    {
        string tool = Build();
        var (small, large) = (FixWithTool(Dense(copies: 1), tool), FixWithTool(Dense(copies: 10), tool));
        Console.WriteLine($"The tool changed {small.Files} files, and then {large.Files}.");
        targets.AtMost(10, large.Seconds / small.Seconds, $"CPU time, {large.Seconds:F0} s over {small.Seconds:F0} s");
        targets.AtMost(
            10, large.Megabytes / small.Megabytes, $"peak memory, {large.Megabytes} over {small.Megabytes} MB");
    }

    private static string Build()
    {
        string tool = Path.Combine(CompilerCall.Scratch, "tool");
        CompilerCall.Run(Folders.Repository, "build", "src/Tool", "-c", "Release", "-o", tool, "-p:RunAnalyzers=false");
        return tool;
    }

    private static Action<string> Dense(int copies) => folder => DenseCode.WriteProject(folder, copies);

    private static Cost FixWithTool(Action<string> fill, string tool) =>
        Fix(fill, "", Path.Combine(tool, "Headroom.Tool.dll"), "--fix", "--severity", "info");

    /// <summary>What a reference to the package does, with the same assemblies as the tool has.</summary>
    private static string Reference(string tool) => $"""
        <Import Project="{tool}/Headroom.Analyzers.targets" />
        <ItemGroup><Analyzer Include="{tool}/Headroom.Analyzers.dll;{tool}/Headroom.CodeFixes.dll" /></ItemGroup>
        """;

    /// <param name="fill">Writes the project into a folder.</param>
    private static Cost Fix(Action<string> fill, string more, params string[] command)
    {
        var scratch = Directory.CreateTempSubdirectory("headroom-speed-");
        try
        {
            File.WriteAllText(Path.Combine(scratch.FullName, "Directory.Build.targets"), $"<Project>{more}</Project>");
            string copy = scratch.CreateSubdirectory("project").FullName;
            fill(copy);
            var sources = Directory.GetFiles(copy, "*.cs", SearchOption.AllDirectories)
                .ToDictionary(path => path, File.ReadAllText);

            double start = SecondsOfChildren();
            long peak = CompilerCall.Run(copy, command).PeakBytes;
            int changed = sources.Count(source => File.ReadAllText(source.Key) != source.Value);
            return new(SecondsOfChildren() - start, peak >> 20, changed);
        }
        finally
        {
            scratch.Delete(recursive: true);
        }
    }

    private static void Copy(string folder, string copy)
    {
        foreach (string file in Directory.GetFiles(folder, "*", SearchOption.AllDirectories))
        {
            string path = Path.Combine(copy, Path.GetRelativePath(folder, file));
            Directory.CreateDirectory(Path.GetDirectoryName(path)!);
            File.Copy(file, path);
        }
    }

    /// <summary>The user and system time of all processes that have ended below this one, MSBuild's too.</summary>
    private static double SecondsOfChildren()
    {
        const int Children = -1;
        long[] usage = new long[18];
        _ = GetUsage(Children, usage);
        return usage[0] + usage[2] + (((int)usage[1] + (int)usage[3]) / 1e6);
    }

    [DllImport("libc", EntryPoint = "getrusage")]
    private static extern int GetUsage(int who, [Out] long[] usage);

    private sealed record Cost(double Seconds, double Megabytes, int Files);
}
