using System.Text.Json.Nodes;

namespace Headroom.Try;

/// <summary>One of Headroom's diagnostics, from the compiler's SARIF 1.0 log.</summary>
internal sealed record Finding(string Rule, string Title, string? Path, int Line, int Column, string Message, bool IsWarning)
{
    public bool NeedsReview => Message.Contains("(needs review: ");

    public static IEnumerable<Finding> Read(string log)
    {
        using var stream = File.OpenRead(log);
        var run = JsonNode.Parse(stream)!["runs"]![0]!;
        return
        [
            .. from result in run["results"]!.AsArray()
               let rule = (string)result!["ruleId"]!
               let message = (string?)result["message"] ?? ""
               where result["suppressionStates"] is null && (rule.StartsWith("HR", StringComparison.Ordinal) || (rule == "AD0001" && message.Contains("Headroom.")))
               let place = result["locations"]?[0]?["resultFile"]
               select new Finding(
                   rule,
                   (string?)run["rules"]?[rule]?["shortDescription"] ?? "",
                   place is null ? null : new Uri((string)place["uri"]!).LocalPath,
                   (int?)place?["region"]?["startLine"] ?? 0,
                   (int?)place?["region"]?["startColumn"] ?? 0,
                   message,
                   (string?)result["level"] != "note"),
        ];
    }
}
