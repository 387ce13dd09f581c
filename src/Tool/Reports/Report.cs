using Headroom.Tool.Workspace;

namespace Headroom.Tool.Reports;

/// <summary>What a run found, did and did not do.</summary>
/// <param name="Root">The folder that paths start from.</param>
internal sealed record Report(string Root)
{
    /// <summary>The findings in the files as they now are on disk.</summary>
    public IReadOnlyList<ReportedFinding> Findings { get; init; } = [];

    public bool HasFixed { get; init; }

    /// <summary>False if the fixes were only worked out.</summary>
    public bool HasWritten { get; init; }

    /// <summary>These and the refused ones have the places that they had before the run.</summary>
    public IReadOnlyList<ReportedFinding> Applied { get; init; } = [];

    public IReadOnlyList<Refusal> Refused { get; init; } = [];

    public IReadOnlyList<FileChange> Changes { get; init; } = [];

    /// <summary>Why each file that has fixes was not written.</summary>
    public IReadOnlyDictionary<string, string> SkippedFiles { get; init; } = new Dictionary<string, string>();

    public IReadOnlyList<string> SkippedProjects { get; init; } = [];

    public IReadOnlyList<string> UnknownSettings { get; init; } = [];

    public IReadOnlyList<HiddenFindings> Hidden { get; init; } = [];

    /// <summary>One sentence for each thing that the run did not do.</summary>
    public IEnumerable<string> Omissions =>
    [
        .. Refused.Select(fix => $"Refused {fix.Finding.RuleId} at {Place(fix.Finding)}: {fix.Reason.TrimEnd('.')}."),
        .. SkippedFiles.Select(file => $"Skipped {Relative(file.Key)}: {file.Value}."),
        .. SkippedProjects,
        .. UnknownSettings,
        .. Hidden.Select(hidden =>
            $"The target {hidden.Target} of {hidden.Project} hides {Words.Count(hidden.Count, "finding")} "
            + $"that could be fixed on {OldTargets.Current}."),
    ];

    /// <summary>What was fixed and what is left, in a sentence or two.</summary>
    public string Summary
    {
        get
        {
            string fixes = $"{Words.Count(Applied.Count, "finding")} in {Words.Count(Changes.Count, "file")}";
            return (HasFixed, HasWritten) switch
            {
                (false, _) => $"Found {Tally}.",
                (true, false) => $"Found {Tally}. The patch fixes {fixes}.",
                (true, true) when Changes.Count == 0 => $"Nothing was changed. Left: {Tally}.",
                (true, true) => $"Fixed {fixes}. Left: {Tally}.",
            };
        }
    }

    private string Tally => Findings.Count == 0
        ? "no findings"
        : string.Join(", ", Findings.CountBy(finding => finding.Kind()).OrderBy(kind => kind.Key).Select(Describe));

    public string Relative(string path) => path.From(Root);

    public string Place(ReportedFinding finding) => finding.Place(Root);

    private static string Describe(KeyValuePair<FindingKind, int> kind) => kind.Key switch
    {
        FindingKind.Warning => Words.Count(kind.Value, "warning"),
        FindingKind.Suggestion => Words.Count(kind.Value, "suggestion"),
        _ => $"{kind.Value} for review",
    };
}
