using System.Text.Json;
using System.Text.Json.Serialization;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Reports;

/// <summary>The report for scripts. A field may be added without a new format version.</summary>
internal static class JsonReport
{
    private const int FormatVersion = 1;

    private static readonly JsonSerializerOptions Options = new(JsonSerializerDefaults.Web)
    {
        WriteIndented = true,
        NewLine = "\n",
        DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull,
        Converters = { new JsonStringEnumConverter(JsonNamingPolicy.CamelCase) },
    };

    public static string Of(Report report) => Serialize(new
    {
        FormatVersion,
        Findings = report.Findings.ByPlace().Select(finding => Describe(finding, report.Root)),
        Fixed = report.Applied.ByPlace().Select(finding => Describe(finding, report.Root)),
        Refused = report.Refused.Select(fix => new { Finding = Describe(fix.Finding, report.Root), fix.Reason }),
        ChangedFiles = report.Changes.Select(change => report.Relative(change.Path)),
        SkippedFiles = report.SkippedFiles.Select(file =>
            new { Path = report.Relative(file.Key), Reason = file.Value }),
        report.SkippedProjects,
        report.UnknownSettings,
        HiddenByOldTargets = report.Hidden,
    });

    public static string Serialize(object value) => JsonSerializer.Serialize(value, Options);

    public static object Describe(ReportedFinding finding, string root) => new
    {
        finding.Id,
        Rule = finding.RuleId,
        finding.Severity,
        finding.Message,
        Path = finding.Path.From(root),
        Line = finding.Lines.Start.Line + 1,
        Column = finding.Lines.Start.Character + 1,
        EndLine = finding.Lines.End.Line + 1,
        EndColumn = finding.Lines.End.Character + 1,
        finding.Member,
        Proven = finding.IsProven,
        finding.ReviewReason,
        finding.Payoff,
        finding.BreakEven,
    };
}
