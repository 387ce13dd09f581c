using System.Globalization;
using System.Text.RegularExpressions;

namespace Headroom.Speed;

/// <summary>The analyzers' share of one build, from the compiler's own report, and the build's peak memory.</summary>
internal static partial class BuildCost
{
    /// <summary>A pause of the collector is booked to whichever analyzer is running, so one build is not enough.</summary>
    private const int Servers = 9, BuildsPerServer = 3;

    private static string[] Peers => [.. Peer("Meziantou"), .. Peer("Roslynator")];

    /// <param name="withAllRules">False to leave the severities alone, so that the build skips the rules that only suggest.</param>
    /// <param name="isPrecompiled">False to do without the package's native code, as on a machine for which it has none.</param>
    public static void MeasureTime(CompilerCall call, bool withAllRules, bool isPrecompiled, Targets targets)
    {
        string settings = Settings(withAllRules, isPrecompiled);

        // Compiler servers of our own, as dotnet build uses one. In its first build, much of each analyzer's time is its own JIT compilation.
        var builds = (
            from server in Enumerable.Range(0, Servers)
            from build in Enumerable.Range(0, BuildsPerServer)
            select (Name: build == 0 ? "first" : "later", Report: call.Compile([.. Packed.Analyzers, .. Peers], [.. Server(server), settings]).Output)).ToList();
        foreach (var reports in builds.GroupBy(build => build.Name, build => build.Report))
        {
            File.WriteAllText(Path.Combine(CompilerCall.Scratch, $"{reports.Key}.txt"), reports.Last());
            double Median(string assembly) => Targets.Median(reports.Select(report => Seconds(report, assembly)));
            var ratios = reports.Select(report => Seconds(report, "Headroom") / Seconds(report, "NetAnalyzers")).ToList();
            Console.WriteLine($"Seconds: Headroom {Median("Headroom"):F2}, SDK {Median("NetAnalyzers"):F2}, Meziantou {Median("Meziantou"):F2}, Roslynator {Median("Roslynator"):F2}");
            targets.AtMost(call.IsDense ? 0.5 : 0.25, Targets.Median(ratios), $"Headroom's time over the SDK's in a server's {reports.Key} builds, from {ratios.Min():F2} to {ratios.Max():F2}");
        }
    }

    /// <param name="withPeers">True for the build that the time is measured in, false for one with only the SDK's analyzers.</param>
    public static void MeasureMemory(CompilerCall call, bool withPeers, Targets targets)
    {
        string settings = Settings(withAllRules: true, isPrecompiled: true);
        var others = withPeers ? Peers : [];

        // The peak depends on when the collector happens to run, and differs by a fifth between equal builds.
        var peaks = Enumerable.Range(0, 9).Select(_ => (Without: call.Compile(others).PeakBytes / 1e6, With: call.Compile([.. Packed.Analyzers, .. others], settings).PeakBytes / 1e6)).ToList();
        var (without, with) = (Targets.Median(peaks.Select(peak => peak.Without)), Targets.Median(peaks.Select(peak => peak.With)));
        targets.AtMost(1.1, with / without, $"peak memory, {with:F0} MB with Headroom over {without:F0} MB without");
        Console.WriteLine($"Single builds: {peaks.Min(peak => peak.With):F0} to {peaks.Max(peak => peak.With):F0} MB with, {peaks.Min(peak => peak.Without):F0} to {peaks.Max(peak => peak.Without):F0} MB without");
    }

    /// <summary>The compiler option that names the native code, and makes each of our rules a warning as the SDK's performance rules are.</summary>
    private static string Settings(bool withAllRules, bool isPrecompiled)
    {
        string file = Path.Combine(CompilerCall.Scratch, "headroom.globalconfig");
        var ids = Product.Analyzers.SelectMany(analyzer => analyzer.SupportedDiagnostics).Select(rule => rule.Id).Where(_ => withAllRules);
        string copy = $"build_property.HeadroomPrecompiledCopy = {(isPrecompiled ? Packed.PrecompiledCopy : "")}";
        File.WriteAllLines(file, ["is_global = true", copy, .. ids.Select(id => $"dotnet_diagnostic.{id}.severity = warning")]);
        return $"/analyzerconfig:{file}";
    }

    private static string[] Server(int number) => [$"/shared:headroom-speed-{Environment.ProcessId}-{number}", "/keepalive:3"];

    private static double Seconds(string report, string assembly) => AssemblyTime().Matches(report)
        .Where(line => line.Groups[2].Value.Contains(assembly))
        .Sum(line => double.Parse(line.Groups[1].Value.Replace(',', '.'), CultureInfo.InvariantCulture));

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
