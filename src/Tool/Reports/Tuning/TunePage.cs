using System.Net;
using Headroom.Tool.Profiling;
using Headroom.Tool.Trials;

namespace Headroom.Tool.Reports;

/// <summary>The report of <c>tune</c> as one page, which loads nothing and runs no script.</summary>
internal sealed class TunePage(TuneReport report)
{
    private const int ChartRows = 12;

    /// <summary>The longest bar leaves room for its label.</summary>
    private const double LongestBar = 85;

    private readonly TuneResult _result = report.Result;

    public override string ToString() => $"""
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>Headroom tune: {Text(_result.Workload)}</title>
        <style>
        {StyleSheet()}</style>
        </head>
        <body>
        <p class="faint">Headroom tune: <code>{Text(_result.Workload)}</code></p>
        <h1>{Text(report.Summary)}</h1>
        {string.Concat(report.Notes.Select(note => $"<p>{Text(note)}</p>"))}
        {report.Totals.ToHtml()}
        {Section("Where the time went", Chart())}
        {Section(report.Kept.Title, string.Concat(_result.Kept.Select(Change)))}
        {Section(report.ForReview.Title, string.Concat(_result.ForReview.Select(Change)))}
        {Section(report.Dropped.Title, report.Dropped.ToHtml())}
        {Section(report.StillHot.Title, report.StillHot.ToHtml())}
        {Section("Method", $"<p>{Text(report.Method)}</p>")}
        </body>
        </html>

        """;

    private static string Text(string text) => WebUtility.HtmlEncode(Words.OneLine(text));

    private static string Section(string title, string content) => content == "" ? "" : $"<h2>{title}</h2>\n{content}";

    private static string StyleSheet()
    {
        using var reader = new StreamReader(typeof(TunePage).Assembly.GetManifestResourceStream("TunePage.css")!);
        return reader.ReadToEnd();
    }

    private static string DiffLine(string line)
    {
        string text = Text(line.Replace("\t", "    ")).PadRight(1);
        return line switch
        {
            ['+', '+', '+', ' ', ..] or ['-', '-', '-', ' ', ..] or ['@', ..] => $"<span class=\"faint\">{text}</span>",
            ['+', ..] => $"<ins>{text}</ins>",
            ['-', ..] => $"<del>{text}</del>",
            _ => $"<span>{text}</span>",
        };
    }

    private static double TimeOf(Member member, IEnumerable<Member> profile) => profile
        .Where(other => !other.IsOnlyUsed && (other.Assembly, other.Id) == (member.Assembly, member.Id))
        .Sum(other => other.Shares.Time);

    /// <summary>Both bars are shares of the original's time, so that a shorter one is time saved.</summary>
    private string Chart()
    {
        var after = _result.Changes is [] ? null : _result.HotAfter;
        double gain = _result.Comparison?.CpuSeconds.Gain.Value ?? 1;
        var rows = _result.HotBefore.Concat(after ?? [])
            .DistinctBy(member => (member.Assembly, member.Id))
            .Select(m => (m.Name, Before: TimeOf(m, _result.HotBefore), After: TimeOf(m, after ?? []) / gain))
            .Where(row => row.Before + row.After > 0)
            .OrderByDescending(row => Math.Max(row.Before, row.After))
            .Take(ChartRows)
            .ToList();
        if (rows is [])
        {
            return "";
        }

        double scale = LongestBar / Math.Max(rows[0].Before, rows[0].After);
        string legend = after is null ? "" : """ <i class="before"></i> before <i class="after"></i> after""";
        var bars = rows.Select(row => $"<span>{Text(row.Name)}</span>"
            + $"<div>{Bar("before", row.Before)}{(after is null ? "" : Bar("after", row.After))}</div>");
        return $"""
            <p class="faint">Shares of the original's time, with the libraries that each member calls.{legend}</p>
            <div class="chart">{string.Join('\n', bars)}</div>
            """;

        string Bar(string kind, double share) =>
            $"""<div class="bar"><i class="{kind}" style="width:{Figures.Number(share * scale)}%"></i>"""
            + $"{(share < 1 ? "under 1%" : Figures.Percent(share))}</div>";
    }

    private string Change(Trial trial)
    {
        var findings = trial.Fixes.Select(fix => fix.Finding).Select(finding =>
            $"<li>{finding.RuleId} <code>{Text(finding.Place(_result.Root))}</code>: {Text(finding.Text())}</li>");
        var diff = report.DiffOf(trial).TrimEnd('\n').Split('\n').Select(DiffLine);
        return $"""
            <details open>
            <summary><b>{Figures.Interval(trial.TimeGain)}</b>, allocation {trial.AllocationChange()}:
            {Text(trial.Fixes.Describe())}</summary>
            <ul>{string.Concat(findings)}</ul>
            <pre>{string.Concat(diff)}</pre>
            </details>

            """;
    }
}
