using System.Runtime.InteropServices;
using Headroom.Tool.Profiling;
using Headroom.Tool.Trials;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Reports;

/// <summary>The report of <c>tune</c> for scripts. A field may be added without a new format version.</summary>
internal static class TuneJson
{
    private const int FormatVersion = 1;

    public static string Of(TuneReport report)
    {
        var result = report.Result;
        return JsonReport.Serialize(new
        {
            FormatVersion,
            result.Workload,
            Platform = RuntimeInformation.RuntimeIdentifier,
            Method = result.WhyNoDuet is null ? "duet" : "alternating",
            HasGain = result.Changes is not [],
            Written = result.HasWritten && result.Changes is not [],
            Measured = result.Comparison is { } total
                ? new { total.Pairs, total.CpuSeconds, total.WallSeconds, total.AllocatedBytes }
                : null,
            ChangedFiles = result.Changes.Select(change => change.Path.From(result.Root)),
            Kept = result.Kept.Select(Describe),
            Review = result.ForReview.Select(Describe),
            Dropped = result.Dropped.Select(Describe),
            HotBefore = Hot(result.HotBefore),
            HotAfter = Hot(result.HotAfter),
            report.Notes,
        });

        object Describe(Trial trial) => new
        {
            Findings = trial.Fixes.Select(fix => JsonReport.Describe(fix.Finding, result.Root)),
            trial.Fixes[0].Kind,
            trial.Outcome,
            trial.TimeGain,
            trial.AllocationGain,
            trial.Reason,
            Diff = trial.Edits is [] ? null : report.DiffOf(trial),
        };

        IEnumerable<object>? Hot(IEnumerable<Member>? members) =>
            members?.Where(member => !member.IsOnlyUsed).Select(member => new
            {
                member.Assembly,
                Member = member.Id,
                Path = member.Path.From(result.Root),
                member.Line,
                member.Shares.Time,
                member.Shares.Allocation,
                member.Shares.Exceptions,
            });
    }
}
