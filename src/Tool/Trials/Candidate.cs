using Headroom.Analyzers.Core;
using Headroom.Tool.Profiling;

namespace Headroom.Tool.Trials;

internal enum FixKind
{
    Proven,

    /// <summary>Proven, but only a project's newest target can compile it, so it goes under <c>#if</c>.</summary>
    Conditional,
    Review,
}

/// <summary>A finding in hot code that has a fix.</summary>
internal sealed record Candidate(ReportedFinding Finding, Member Member, FixKind Kind)
{
    /// <summary>Whether it must be measured apart from others, so that their gain cannot carry it along.</summary>
    public bool NeedsOwnTrial => Finding.Payoff == Payoff.CanLose || Kind != FixKind.Proven;

    /// <summary>Whether it changes a type or a field, which no profile can give a share of its own.</summary>
    public bool IsOfDeclaration => Member.Id is ['T' or 'F', ..];
}

internal enum Outcome
{
    Kept,
    Slower,
    NoClearGain,

    /// <summary>The fixes broke the build or changed what the program does.</summary>
    Fault,

    /// <summary>The fix engine would not apply it.</summary>
    Refused,
    OutOfTime,
}

/// <summary>What came of trying some fixes on top of those kept before.</summary>
internal sealed record Trial(IReadOnlyList<Candidate> Fixes, Outcome Outcome)
{
    /// <summary>Null if they were not measured.</summary>
    public Estimate? TimeGain { get; init; }

    public double? AllocationGain { get; init; }

    /// <summary>What the fault was, or why the fix was refused.</summary>
    public string? Reason { get; init; }

    /// <summary>The edits of fixes that were kept.</summary>
    public IReadOnlyList<FileEdit> Edits { get; init; } = [];
}
