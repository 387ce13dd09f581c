using System.Text.RegularExpressions;

namespace Headroom.Tool.Reports;

/// <summary>The text of a pull request, or of a comment on one.</summary>
internal static partial class MarkdownReport
{
    /// <summary>GitHub takes a text of 65,536 characters at most.</summary>
    private const int MostLines = 50;

    public static string Of(Report report)
    {
        string[] omissions = [.. report.Omissions.Select(Code)];
        string[] parts =
        [
            "## Headroom",
            report.Summary,
            .. Section("Fixed", report.Applied, Place),
            .. Section("Findings", report.Findings, finding => $"{Place(finding)}: {Code(finding.Text())}"),
            omissions is [] ? "" : $"### Not done\n\n{List(omissions)}",
            report.Applied.Count + report.Findings.Count > 0 ? RuleDocs.Method : "",
        ];
        return string.Join("\n\n", parts.Where(part => part != ""));

        string Place(ReportedFinding finding) => Code(report.Place(finding));
    }

    private static string[] Section(
        string title, IReadOnlyList<ReportedFinding> findings, Func<ReportedFinding, string> line)
    {
        if (findings.Count == 0)
        {
            return [];
        }

        var rows = findings.ByRule().Select(found =>
            $"| {found.Rule.Id} | {found.Rule.Title} | {found.Findings.Count} | {RuleDocs.Gain(found.Rule.Id)} |");
        return
        [
            $"### {title}",
            string.Join('\n', ["| Rule | Change | Places | Measured gain |", "| --- | --- | --: | --: |", .. rows]),
            List([.. findings.ByPlace().Select(finding => $"{finding.RuleId} {line(finding)}")]),
        ];
    }

    private static string List(string[] lines)
    {
        string[] rest = lines.Length > MostLines ? [$"and {lines.Length - MostLines} more"] : [];
        return string.Join('\n', lines.Take(MostLines).Concat(rest).Select(line => $"- {line}"));
    }

    /// <summary>A code span, the one place where no markup, link or mention takes effect.</summary>
    public static string Code(string text)
    {
        string fence = Fence(text);
        string padding = fence.Length > 1 ? " " : "";
        return fence + padding + Words.OneLine(text) + padding + fence;
    }

    /// <summary>More backticks than the text has in a row.</summary>
    public static string Fence(string text) =>
        new('`', Backticks().Matches(text).Select(run => run.Length).Append(0).Max() + 1);

    [GeneratedRegex("`+")]
    private static partial Regex Backticks();
}
