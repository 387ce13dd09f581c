using System.Text.RegularExpressions;

namespace Headroom.Benchmarks;

/// <summary>The JIT's own listing of the code that it emitted for the pairs.</summary>
internal sealed partial class JitLog(string text)
{
    private readonly List<(string Method, string Tier, int Bytes)> methods =
        [.. Listing().Matches(text).Select(match => (match.Groups["method"].Value, match.Groups["tier"].Value, int.Parse(match.Groups["bytes"].Value)))];

    /// <summary>Calls <paramref name="run"/> with the variables that make a worker write its listing to <paramref name="path"/>.</summary>
    public static JitLog Record(string path, Action<string[]> run)
    {
        // The JIT appends.
        File.WriteAllText(path, "");
        run(["DOTNET_JitDisasm=Pairs.*:*", $"DOTNET_JitStdOutFile={path}"]);
        return new(File.ReadAllText(path));
    }

    /// <summary>Whether the last code emitted for a variant's <c>Run</c> method is the final, optimised tier.</summary>
    public bool IsOptimised(string variantNamespace) =>
        methods.LastOrDefault(listed => listed.Method.StartsWith(variantNamespace + ".Workload:Run(", StringComparison.Ordinal)).Tier is "Tier1" or "FullOpts";

    /// <summary>The size of a variant's own methods, with what was inlined into them and without the code that sets the workload up.</summary>
    public int CodeBytes(string variantNamespace) => methods
        .Where(listed => listed.Method.StartsWith(variantNamespace + ".", StringComparison.Ordinal) && !SetUp().IsMatch(listed.Method))
        .Sum(listed => listed.Bytes);

    [GeneratedRegex(@"^; Assembly listing for method (?<method>[^\n]*) \((?<tier>[^()\n]*)\)\r?$.*?^; Total bytes of code (?<bytes>\d+)", RegexOptions.Multiline | RegexOptions.Singleline)]
    private static partial Regex Listing();

    [GeneratedRegex(@":\.cctor\(|^[\w.]*\.Workload(?![^(]*\bRun\b)[:+]")]
    private static partial Regex SetUp();
}
