namespace Headroom.Tool.Trials;

/// <summary>Decides which fixes are tried together. There is seldom time to try each alone.</summary>
internal static class Batches
{
    /// <summary>Those that cannot lose come first, and the hottest of each kind before the others.</summary>
    /// <param name="trials">About how many trials there is time for.</param>
    /// <param name="leastWeight">The share of a workload below which no gain could be told from noise.</param>
    public static List<List<Candidate>> Plan(IEnumerable<Candidate> candidates, int trials, double leastWeight)
    {
        var groups = candidates.GroupBy(GroupOf).Select(group => group.ToList()).OrderByDescending(Weight).ToList();
        var apart = groups.FindAll(group => group[0].NeedsOwnTrial || group[0].IsOfDeclaration);
        var together = groups.Except(apart).ToList();

        // Some trials are kept for splitting losers and for the next profile's findings.
        int count = Math.Max(Math.Max(trials * 2 / 3 - apart.Count, trials / 4), 1);
        double enough = Math.Max(together.Sum(Weight) / count, leastWeight);
        List<List<Candidate>> batches = [];
        foreach (var group in together)
        {
            if (batches is [] || Weight(batches[^1]) >= enough)
            {
                batches.Add([]);
            }

            batches[^1].AddRange(group);
        }

        return [.. batches, .. apart];
    }

    /// <summary>The share of the workload that some fixes could act on, in per cent.</summary>
    public static double Weight(IEnumerable<Candidate> fixes) =>
        fixes.Select(fix => fix.Member.Shares).Distinct().Sum(shares => shares.Weight);

    public static List<Candidate>[] Halves(List<Candidate> batch) =>
        [batch[..(batch.Count / 2)], batch[(batch.Count / 2)..]];

    /// <summary>Sealing one class shows nothing, so a rule's fixes of declarations make up one group.</summary>
    private static (string? Member, string? Rule, bool) GroupOf(Candidate fix) => (
        fix.IsOfDeclaration && fix.Kind == FixKind.Proven ? null : fix.Member.Id,
        fix.IsOfDeclaration || fix.NeedsOwnTrial ? fix.Finding.RuleId : null,
        fix.NeedsOwnTrial);
}
