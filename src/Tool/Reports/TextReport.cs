using Spectre.Console;

namespace Headroom.Tool.Reports;

/// <summary>The report for a person at a terminal.</summary>
internal sealed class TextReport(Report report, IAnsiConsole console)
{
    private static readonly Style Heading = new(decoration: Decoration.Bold);
    private static readonly Style Warning = new(Color.Yellow);

    public void Write()
    {
        foreach (var (rule, findings) in report.Findings.ByRule())
        {
            console.WritePlain($"{rule.Id}: {rule.Title} ({findings.Count})", Heading);
            foreach (var finding in findings)
            {
                var style = finding.IsWarning() ? Warning : Style.Plain;
                console.WritePlain($"  {report.Place(finding)}: {finding.Text()}", style);
            }

            console.WriteLine();
        }

        foreach (var (rule, findings) in report.Applied.ByRule())
        {
            console.WritePlain($"Fixed {findings.Count} of {rule.Id}: {rule.Title}", new(Color.Green));
        }

        foreach (var change in report.Changes)
        {
            console.WritePlain($"Changed {report.Relative(change.Path)}", Style.Plain);
        }

        WriteSummary();
        if (Advice() is { } advice)
        {
            console.WritePlain(advice, Style.Plain);
        }
    }

    public void WriteSummary()
    {
        foreach (string omission in report.Omissions)
        {
            console.WritePlain(omission, Warning);
        }

        console.WritePlain(report.Summary, Heading);
    }

    private string? Advice()
    {
        var refused = report.Refused.Select(refusal => refusal.Finding.Id).ToHashSet();
        var open = report.Findings
            .Where(finding => finding.IsProven && !refused.Contains(finding.Id))
            .Where(finding => !report.SkippedFiles.ContainsKey(finding.Path))
            .ToList();
        if (!report.HasFixed && open.Exists(finding => finding.IsWarning()))
        {
            return "--fix applies the proven fixes of the warnings, and --diff shows them.";
        }

        return open.Exists(finding => !finding.IsWarning())
            ? "--fix --severity info applies the proven suggestions, which pay only in hot code."
            : null;
    }
}
