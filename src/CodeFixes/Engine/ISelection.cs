namespace Headroom.CodeFixes.Engine;

/// <summary>Says which of the sites that a pass finds are to be fixed.</summary>
internal interface ISelection
{
    /// <summary>Whether the code that a fix wrote is to be searched for more.</summary>
    bool FollowsUp { get; }

    /// <summary>What to list as applied or refused for a site, or null to leave the site alone.</summary>
    ReportedFinding? Select(ReportedFinding found, Predicate<ReportedFinding> isTaken);
}
