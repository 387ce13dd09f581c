namespace Headroom.CodeFixes.Engine;

/// <summary>Selects every proven finding that the caller wants.</summary>
internal sealed class ProvenFindings(Func<ReportedFinding, bool> isWanted) : ISelection
{
    public bool FollowsUp => true;

    public ReportedFinding? Select(ReportedFinding found, Predicate<ReportedFinding> isTaken) =>
        found.IsProven && isWanted(found) ? found : null;
}
