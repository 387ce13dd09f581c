using Headroom.Tool.Profiling;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Trials;

/// <summary>What <c>tune</c> measured, changed and left.</summary>
/// <param name="Root">The folder that paths start from.</param>
/// <param name="Workload">The command, as the user would say it.</param>
internal sealed record TuneResult(string Root, string Workload)
{
    /// <summary>Why two runs were never made at once, or null if they were.</summary>
    public string? WhyNoDuet { get; init; }

    /// <summary>All kept fixes against the original. Null if that was not measured.</summary>
    public Comparison? Comparison { get; init; }

    /// <summary>In the order in which they were made.</summary>
    public IReadOnlyList<Trial> Trials { get; init; } = [];

    /// <summary>The edits of the kept fixes. None, unless their gain was proved.</summary>
    public IReadOnlyList<FileChange> Changes { get; init; } = [];

    public bool HasWritten { get; init; }

    public IReadOnlyList<Member> HotBefore { get; init; } = [];

    /// <summary>Null unless the changed code was profiled too.</summary>
    public IReadOnlyList<Member>? HotAfter { get; init; }

    /// <summary>Sentences on what limits the result.</summary>
    public IReadOnlyList<string> Notes { get; init; } = [];

    public IEnumerable<Trial> Kept => Trials.Where(trial => trial.Outcome == Outcome.Kept && !IsReview(trial));

    /// <summary>The fixes that need review and pay. Each was measured on top of those before it.</summary>
    public IEnumerable<Trial> ForReview => Trials.Where(trial => trial.Outcome == Outcome.Kept && IsReview(trial));

    public IEnumerable<Trial> Dropped => Trials.Where(trial => trial.Outcome != Outcome.Kept);

    public IEnumerable<Member> StillHot => (HotAfter ?? HotBefore).Where(member => !member.IsOnlyUsed);

    public static bool IsReview(Trial trial) => trial.Fixes[0].Kind == FixKind.Review;
}
