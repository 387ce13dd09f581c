using Headroom.Analyzers.Core;
using Headroom.Tool.Profiling;
using Headroom.Tool.Trials;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Reports;

/// <summary>The tables of a profile.</summary>
internal static class HotGrids
{
    private static readonly Column[] ShareColumns = [new("Time"), new("Allocation"), new("Exceptions")];

    public static Grid Members(string title, IEnumerable<Member> members, string root) => new(
        title,
        [.. ShareColumns, new("Member", HoldsUserText: true), new("Place", HoldsUserText: true)],
        [.. members.Select(member => Row(member, member.Name, $"{member.Path.From(root)}({member.Line})"))]);

    public static Grid Findings(IEnumerable<Candidate> findings, string root) => new(
        "Findings in hot code",
        [.. ShareColumns, new("Rule"), new("Fix"), new("Member", HoldsUserText: true), new("Finding", true)],
        [
            .. findings.Select(fix => Row(
                fix.Member,
                fix.Finding.RuleId,
                KindOf(fix),
                fix.Member.Name,
                $"{fix.Finding.Place(root)}: {fix.Finding.Text()}")),
        ]);

    private static string KindOf(Candidate fix) => fix switch
    {
        { Kind: FixKind.Review } => "review",
        { Kind: FixKind.Conditional } => "under #if",
        { Finding.Payoff: Payoff.CanLose } => "can lose",
        _ => "proven",
    };

    private static string[] Row(Member member, params string[] rest)
    {
        double[] shares = [member.Shares.Time, member.Shares.Allocation, member.Shares.Exceptions];
        var cells = shares.Select(Figures.Percent);
        return [.. cells.Select(cell => member.IsOnlyUsed && cell != "" ? $"({cell})" : cell), .. rest];
    }
}
