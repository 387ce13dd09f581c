using System.Globalization;
using System.Text.RegularExpressions;

namespace Headroom.Speed;

/// <summary>The analyzers' share of one build, from the compiler's own report, and the build's peak memory.</summary>
internal static partial class BuildCost
{
    private static readonly string[] Ours = [Product.Analyzers[0].GetType().Assembly.Location, Product.Fixers[0].GetType().Assembly.Location];

    public static void MeasureTime(CompilerCall call, Targets targets)
    {
        // A compiler server of our own, as dotnet build uses one. In its first build, much of each analyzer's time is its own JIT compilation.
        string[] server = [$"/shared:headroom-speed-{Environment.ProcessId}", "/keepalive:5"];
        foreach (string build in new[] { "first", "second" })
        {
            string report = call.Compile([.. Ours, .. Peer("Meziantou"), .. Peer("Roslynator")], server).Output;
            File.WriteAllText(Path.Combine(CompilerCall.Scratch, $"{build}.txt"), report);
            double Seconds(string assembly) => AssemblyTime().Matches(report)
                .Where(line => line.Groups[2].Value.Contains(assembly))
                .Sum(line => double.Parse(line.Groups[1].Value.Replace(',', '.'), CultureInfo.InvariantCulture));
            Console.WriteLine($"Seconds: Headroom {Seconds("Headroom"):F2}, SDK {Seconds("NetAnalyzers"):F2}, Meziantou {Seconds("Meziantou"):F2}, Roslynator {Seconds("Roslynator"):F2}");
            targets.AtMost(call.IsDense ? 0.5 : 0.25, Seconds("Headroom") / Seconds("NetAnalyzers"), $"Headroom's time over the SDK's, in the server's {build} build");
        }
    }

    public static void MeasureMemory(CompilerCall call, Targets targets)
    {
        // The peak depends on when the collector happens to run, so one pair of builds is not enough.
        var peaks = Enumerable.Range(0, 3).Select(_ => (Without: call.Compile([]).PeakBytes / 1e6, With: call.Compile(Ours).PeakBytes / 1e6)).ToList();
        var (without, with) = (Targets.Median(peaks.Select(peak => peak.Without)), Targets.Median(peaks.Select(peak => peak.With)));
        targets.AtMost(1.1, with / without, $"peak memory, {with:F0} MB with Headroom over {without:F0} MB without");
    }

    /// <summary>A package's analyzers for the newest Roslyn that it has a build for and that the SDK can load.</summary>
    private static IEnumerable<string> Peer(string name)
    {
        var current = typeof(Microsoft.CodeAnalysis.Compilation).Assembly.GetName().Version;
        return Directory.GetDirectories(Path.Combine(CompilerCall.Recorded(name), "analyzers", "dotnet"), "roslyn*")
            .Select(folder => (Folder: folder, Version: Version.Parse(Path.GetFileName(folder)["roslyn".Length..])))
            .Where(build => build.Version <= current)
            .OrderBy(build => build.Version)
            .TakeLast(1)
            .SelectMany(build => Directory.GetFiles(Path.Combine(build.Folder, "cs"), "*.dll"));
    }

    [GeneratedRegex(@"^ *<?([\d.,]+) +<?\d+ +([\w.]+), Version=", RegexOptions.Multiline)]
    private static partial Regex AssemblyTime();
}
