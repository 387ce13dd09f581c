using System.Globalization;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace Headroom.Tool.Reports;

/// <summary>The rules' pages and measurements, which are built into the tool.</summary>
internal static partial class RuleDocs
{
    private static readonly Lazy<JsonArray> Pairs =
        new(() => JsonNode.Parse(Resource("x64-net10.0.json")!)!["pairs"]!.AsArray());

    public static string Method =>
        "A gain is how many times faster the rewritten lines ran in Headroom's own benchmarks, from the worst case to "
        + $"the best, on .NET 10 and {Pairs.Value[0]!["origin"]!["processor"]}. "
        + "This program gains only where those lines are hot.";

    /// <summary>A rule's page without its comments, or null if there is no such rule.</summary>
    public static string? Page(string id) => Resource($"{id}.md") is { } page ? Comment().Replace(page, "") : null;

    public static string Gain(string id)
    {
        double[] gains =
        [
            .. from pair in Pairs.Value
               where ((string)pair["pair"]!).StartsWith($"{id}.", StringComparison.Ordinal)
               from size in pair["cases"]!.AsArray()
               select (double)size["gain"]!,
        ];
        return gains is []
            ? "not measured"
            : string.Join(" to ", new[] { gains.Min(), gains.Max() }.Select(Times).Distinct());
    }

    private static string Times(double gain) =>
        gain.ToString(gain < 10 ? "0.0×" : "0×", CultureInfo.InvariantCulture);

    private static string? Resource(string name)
    {
        using var stream = typeof(RuleDocs).Assembly.GetManifestResourceStream(name);
        return stream is null ? null : new StreamReader(stream).ReadToEnd();
    }

    [GeneratedRegex(@"^<!--.*-->\n+", RegexOptions.Multiline)]
    private static partial Regex Comment();
}
