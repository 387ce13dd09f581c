using Headroom.Tool.Workspace;

namespace Headroom.Tool.Reports;

internal enum FindingKind
{
    Warning,
    Suggestion,
    Review,
}

internal static class Findings
{
    public static bool IsWarning(this ReportedFinding finding) => finding.Severity >= DiagnosticSeverity.Warning;

    public static FindingKind Kind(this ReportedFinding finding) => finding switch
    {
        _ when finding.IsWarning() => FindingKind.Warning,
        { IsProven: true } => FindingKind.Suggestion,
        _ => FindingKind.Review,
    };

    /// <summary>In the form that editors follow.</summary>
    public static string Place(this ReportedFinding finding, string root) =>
        $"{finding.Path.From(root)}({finding.Lines.Start.Line + 1},{finding.Lines.Start.Character + 1})";

    /// <summary>The message, with the reason if only the whole solution shows why it needs review.</summary>
    public static string Text(this ReportedFinding finding) =>
        finding.ReviewReason is { } reason && !finding.Message.Contains(reason)
            ? $"{finding.Message} (needs review: {reason})"
            : finding.Message;

    public static IEnumerable<ReportedFinding> ByPlace(this IEnumerable<ReportedFinding> findings) =>
        findings.OrderBy(finding => finding.Path, StringComparer.Ordinal)
            .ThenBy(finding => finding.Span.Start)
            .ThenBy(finding => finding.RuleId, StringComparer.Ordinal);

    public static IEnumerable<(DiagnosticDescriptor Rule, List<ReportedFinding> Findings)> ByRule(
        this IEnumerable<ReportedFinding> findings)
    {
        var byId = findings.ByPlace().ToLookup(finding => finding.RuleId);
        return FixSession.Rules.Where(rule => byId.Contains(rule.Id)).Select(rule => (rule, byId[rule.Id].ToList()));
    }
}
