using System.Text;
using Headroom.Tool.Trials;
using Headroom.Tool.Workspace;
using Spectre.Console;

namespace Headroom.Tool.Reports;

/// <summary>The sentences, tables and patches of a <c>tune</c> report, and its text and Markdown forms.</summary>
internal sealed class TuneReport(TuneResult result)
{
    private const int TerminalRows = 10, MarkdownRows = 30;
    private const string Unchanged = "Nothing was changed.";

    public TuneResult Result => result;

    public string Summary => (result.Comparison, Tally(result.Kept)) switch
    {
        ({ ProvesGain: true } comparison, var fixes) =>
            $"With {fixes} in {Words.Count(result.Changes.Count, "file")}, the workload runs "
            + $"{Figures.Interval(comparison.CpuSeconds.Gain, " times as fast")}. "
            + (result.HasWritten ? "They are applied." : "They are in tune.patch, and no source was changed."),
        ({ } comparison, _) =>
            $"No clear gain: the best fixes measured {Figures.Interval(comparison.CpuSeconds.Gain)}. {Unchanged}",
        _ when result.Trials.All(TuneResult.IsReview) => $"No gain: the hot code has no proven fix. {Unchanged}",
        _ => $"No clear gain: no proven fix was measured to pay. {Unchanged}",
    };

    /// <summary>What else the user should know, a sentence each. None holds text of theirs.</summary>
    public IEnumerable<string> Notes => result.ForReview.Any()
        ? [$"review.patch has {Tally(result.ForReview)} that measured faster, for you to review.", .. result.Notes]
        : result.Notes;

    public string Method =>
        "A gain is the CPU time before ÷ after, with its 99% interval. "
        + (result.WhyNoDuet is { } reason
            ? $"The two versions ran in turns and never at once, as {reason}. "
            : "The two versions ran at once on one core. ")
        + (result.Comparison is { Pairs: var pairs } ? $"The total is from {pairs} fresh pairs of runs. " : "")
        + "Single changes have only a few pairs each, and shares of a profile are rough.";

    public Grid Totals => new(
        "Before and after",
        [new("Measure"), new("Before"), new("After"), new("Gain")],
        [.. TotalRows()]);

    public Grid Kept => Gains("Changes", result.Kept);

    public Grid ForReview => Gains("For review", result.ForReview);

    public Grid Dropped => new(
        "Tried and dropped",
        [new("Fixes", HoldsUserText: true), new("Gain"), new("Why"), new("", HoldsUserText: true)],
        [
            .. result.Dropped.OrderBy(trial => trial.Outcome != Outcome.Fault).ThenBy(trial => trial.Outcome)
                .Select(t => new[] { t.Fixes.Describe(), Figures.Interval(t.TimeGain), t.Verdict(), t.Detail() }),
        ]);

    public Grid StillHot => HotGrids.Members(
        result.Changes is [] || result.HotAfter is not null ? "Still hot" : "Hot before the changes",
        result.StillHot,
        result.Root);

    public byte[] Patch => PatchOf(result.Changes);

    /// <summary>Each change's patch follows the one before. <c>git apply</c> skips the headings.</summary>
    public byte[] ReviewPatch =>
    [
        .. result.ForReview.SelectMany(trial => (byte[])[.. Encoding.UTF8.GetBytes(Heading(trial)), .. PatchOf(trial)]),
    ];

    /// <summary>For people to read. Bytes that are not UTF-8 show as question marks.</summary>
    public string DiffOf(Trial trial) => Encoding.UTF8.GetString(PatchOf(trial));

    public void Write(IAnsiConsole console)
    {
        foreach (var grid in new[] { Kept, ForReview, Dropped, Totals })
        {
            grid.Write(console, TerminalRows);
        }

        foreach (string note in Notes)
        {
            console.WritePlain(note, new(Color.Yellow));
        }

        if (result.WhyNoDuet is { } reason)
        {
            console.WritePlain($"The runs took turns, which shows only large gains, as {reason}.", Style.Plain);
        }

        console.WritePlain(Summary, new(decoration: Decoration.Bold));
    }

    public string ToMarkdown()
    {
        var checks = result.ForReview.SelectMany(trial => trial.Fixes).Take(MarkdownRows)
            .Select(fix => $"- {MarkdownReport.Code(Check(fix))}");
        string[] parts =
        [
            "## Headroom tune",
            Summary,
            $"Workload: {MarkdownReport.Code(result.Workload)}",
            .. Notes,
            .. new[] { Totals, Kept, ForReview }.Select(grid => grid.ToMarkdown(MarkdownRows)),
            string.Join('\n', checks),
            Dropped.ToMarkdown(MarkdownRows),
            StillHot.ToMarkdown(TerminalRows),
            Method,
        ];
        return string.Join("\n\n", parts.Where(part => part != "")) + "\n";
    }

    private static string Tally(IEnumerable<Trial> trials) => Words.Count(trials.Sum(t => t.Fixes.Count), "fix");

    private static Grid Gains(string title, IEnumerable<Trial> trials) => new(
        title,
        [new("Fixes", HoldsUserText: true), new("Gain"), new("Allocation")],
        [.. trials.Select(t => new[] { t.Fixes.Describe(), Figures.Interval(t.TimeGain), t.AllocationChange() })]);

    private IEnumerable<string[]> TotalRows()
    {
        (string Name, Change? Change, string Unit, double Scale)[] measures =
        [
            ("CPU time", result.Comparison?.CpuSeconds, " s", 1),
            ("Wall time", result.Comparison?.WallSeconds, " s", 1),
            ("Allocation", result.Comparison?.AllocatedBytes, " MB", 1e6),
        ];
        return from measure in measures
               where measure.Change is not null
               select new[]
               {
                   measure.Name,
                   Figures.Interval(measure.Change!.Before, measure.Unit, measure.Scale),
                   Figures.Interval(measure.Change.After, measure.Unit, measure.Scale),
                   Figures.Interval(measure.Change.Gain),
               };
    }

    private string Check(Candidate fix) =>
        $"{fix.Finding.RuleId} {fix.Finding.Place(result.Root)}: {fix.Finding.Text()}";

    private string Heading(Trial trial)
    {
        string gain = $"{Figures.Interval(trial.TimeGain, " times as fast")}, allocation {trial.AllocationChange()}";
        string[] lines = [$"Gain: {gain}", .. trial.Fixes.Select(fix => $"Check: {Check(fix)}")];
        return string.Concat(lines.Select(line => $"# {Words.OneLine(line)}\n"));
    }

    private byte[] PatchOf(Trial trial) => PatchOf(trial.Edits.Select(FileChange.Encode));

    private byte[] PatchOf(IEnumerable<FileChange> changes) =>
        [.. changes.SelectMany(change => PatchReport.Of(change, change.Path.From(result.Root)))];
}
