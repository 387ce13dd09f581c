using System.Globalization;
using System.Text.RegularExpressions;

namespace Headroom.Speed;

/// <summary>The analyzers' share of one build, from the compiler's own report, and the build's peak memory.</summary>
internal static partial class BuildCost
{
    private const int BuildsPerServer = 3;

    /// <summary>
    /// The peak depends on when the collector happens to run, and differs by a fifth between equal builds.
    /// </summary>
    private const int BuildsForMemory = 9;

    private static string[] Peers => [.. Peer("Meziantou"), .. Peer("Roslynator")];

    /// <param name="withAllRules">
    /// False to leave the severities alone, so that the build skips the rules that only suggest.
    /// </param>
    /// <param name="servers">
    /// A pause of the collector is booked to whichever analyzer is running, so one is not enough.
    /// </param>
    public static void MeasureTime(CompilerCall call, bool withAllRules, int servers, Targets targets)
    {
        string settings = Settings(withAllRules);

        // In a server's first build, much of each analyzer's time is its own JIT compilation.
        var (first, later) = (new List<string>(), new List<string>());
        for (int server = 0; server < servers; server++)
        {
            for (int build = 0; build < BuildsPerServer; build++)
            {
                string report = call.Compile([.. Packed.Analyzers, .. Peers], [.. Server(server), settings]).Output;
                (build == 0 ? first : later).Add(report);
            }
        }

        double limit = call.IsDense ? 0.75 : 0.5;
        JudgeTime("first", first, limit, targets);
        JudgeTime("later", later, limit, targets);
    }

    /// <param name="withPeers">
    /// True for the build that the time is measured in, false for one with only the SDK's analyzers.
    /// </param>
    public static void MeasureMemory(CompilerCall call, bool withPeers, Targets targets)
    {
        string settings = Settings(withAllRules: true);
        var others = withPeers ? Peers : [];

        var (without, with) = (new List<double>(), new List<double>());
        for (int build = 0; build < BuildsForMemory; build++)
        {
            without.Add(call.Compile(others).PeakBytes / 1e6);
            with.Add(call.Compile([.. Packed.Analyzers, .. others], settings).PeakBytes / 1e6);
        }

        var (theirs, ours) = (Targets.Median(without), Targets.Median(with));
        targets.AtMost(1.1, ours / theirs, $"peak memory, {ours:F0} MB with Headroom over {theirs:F0} MB without");
        Console.WriteLine(
            $"Single builds: {with.Min():F0} to {with.Max():F0} MB with, "
            + $"{without.Min():F0} to {without.Max():F0} MB without");
    }

    private static void JudgeTime(string builds, List<string> reports, double limit, Targets targets)
    {
        double Median(string assembly) => Targets.Median(reports.Select(report => Seconds(report, assembly)));

        File.WriteAllText(Path.Combine(CompilerCall.Scratch, $"{builds}.txt"), reports[^1]);
        Console.WriteLine(
            $"Seconds: Headroom {Median("Headroom"):F2}, SDK {Median("NetAnalyzers"):F2}, "
            + $"Meziantou {Median("Meziantou"):F2}, Roslynator {Median("Roslynator"):F2}");
        var ratios = reports.ConvertAll(report => Seconds(report, "Headroom") / Seconds(report, "NetAnalyzers"));
        string spread = $"from {ratios.Min():F2} to {ratios.Max():F2}";
        targets.AtMost(
            limit, Targets.Median(ratios), $"Headroom's time over the SDK's in a server's {builds} builds, {spread}");
    }

    /// <summary>
    /// The compiler option that makes each of our rules a warning as the SDK's performance rules are.
    /// </summary>
    private static string Settings(bool withAllRules)
    {
        string file = Path.Combine(CompilerCall.Scratch, "headroom.globalconfig");
        var ids = Product.Analyzers.SelectMany(analyzer => analyzer.SupportedDiagnostics).Select(rule => rule.Id);
        var severities = withAllRules ? ids.Select(id => $"dotnet_diagnostic.{id}.severity = warning") : [];
        File.WriteAllLines(file, ["is_global = true", .. severities]);
        return $"/analyzerconfig:{file}";
    }

    /// <summary>The options for a compiler server of our own, as <c>dotnet build</c> uses one.</summary>
    private static string[] Server(int number) =>
        [$"/shared:headroom-speed-{Environment.ProcessId}-{number}", "/keepalive:3"];

    private static double Seconds(string report, string assembly) => AssemblyTime().Matches(report)
        .Where(line => line.Groups[2].Value.Contains(assembly))
        .Sum(line => double.Parse(line.Groups[1].Value.Replace(',', '.'), CultureInfo.InvariantCulture));

    /// <summary>
    /// A package's analyzers for the newest Roslyn that it has a build for and that the SDK can load.
    /// </summary>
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
