using System.Text.RegularExpressions;

namespace Headroom.Benchmarks;

/// <summary>The JIT's own listing of the code that it emitted for the pairs.</summary>
internal sealed partial class JitLog(string text)
{
    private readonly List<ListedMethod> methods =
    [
        .. from match in Listing().Matches(text)
           let parts = match.Groups
           select new ListedMethod(parts["method"].Value, parts["tier"].Value, int.Parse(parts["bytes"].Value)),
    ];

    /// <summary>
    /// Calls <paramref name="run"/> with the variables that make a worker write its listing to <paramref name="path"/>.
    /// </summary>
    public static JitLog Record(string path, Action<string[]> run)
    {
        // The JIT appends.
        File.WriteAllText(path, "");
        run(["DOTNET_JitDisasm=Pairs.*:*", $"DOTNET_JitStdOutFile={path}"]);
        return new(File.ReadAllText(path));
    }

    /// <summary>Whether the last code emitted for a variant's <c>Run</c> method is the final, optimised tier.</summary>
    public bool IsOptimised(string variantNamespace) =>
        StartingWith(variantNamespace + ".Workload:Run(").LastOrDefault()?.Tier is "Tier1" or "FullOpts";

    /// <summary>
    /// The size of a variant's own methods, with what was inlined into them and without the code that sets the workload
    /// up.
    /// </summary>
    public int CodeBytes(string variantNamespace) =>
        StartingWith(variantNamespace + ".").Where(method => !SetUp().IsMatch(method.Name)).Sum(method => method.Bytes);

    [GeneratedRegex(
        @"^; Assembly listing for method (?<method>[^\n]*) \((?<tier>[^()\n]*)\)\r?$"
            + @".*?^; Total bytes of code (?<bytes>\d+)",
        RegexOptions.Multiline | RegexOptions.Singleline)]
    private static partial Regex Listing();

    [GeneratedRegex(@":\.cctor\(|^[\w.]*\.Workload(?![^(]*\bRun\b)[:+]")]
    private static partial Regex SetUp();

    private IEnumerable<ListedMethod> StartingWith(string prefix) =>
        methods.Where(method => method.Name.StartsWith(prefix, StringComparison.Ordinal));

    private sealed record ListedMethod(string Name, string Tier, int Bytes);
}
