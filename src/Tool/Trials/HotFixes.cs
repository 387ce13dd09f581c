using Headroom.Tool.Profiling;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Trials;

/// <summary>Finds the findings in hot code, and applies them to any later version of that code.</summary>
internal static class HotFixes
{
    public const string Displaced = "another fix has changed its code";

    /// <summary>Every finding in hot code, with a fix or without, the hottest first.</summary>
    /// <param name="projects">The projects to look in, of any version of the solution.</param>
    public static async Task<List<Candidate>> FindAsync(
        Solution solution, IReadOnlyList<Project> projects, HotCode code, CancellationToken cancellation)
    {
        var files = code.Members.Select(member => member.Path).ToHashSet();
        var ids = projects.Select(project => project.Id).ToHashSet();
        List<Candidate> found = [.. await FindInAsync(solution, FixKind.Proven)];
        var modern = WithoutOldTargets(solution, projects);
        if (modern != solution)
        {
            var proven = found.Where(fix => fix.Kind == FixKind.Proven).Select(fix => fix.Finding.Id).ToHashSet();
            var blocked = await FindInAsync(modern, FixKind.Conditional);
            found.AddRange(blocked.Where(fix => fix.Kind == FixKind.Conditional && !proven.Contains(fix.Finding.Id)));
        }

        return [.. found.OrderByDescending(fix => fix.Member.Shares.Weight).ThenBy(fix => fix.Member.IsOnlyUsed)];

        async Task<IEnumerable<Candidate>> FindInAsync(Solution version, FixKind kindIfProven)
        {
            var options = new FixOptions { IncludesFile = IsSought };
            return from finding in await new FixSession(version, options).FindAsync(cancellation)
                   let member = code.Around(finding, version)
                   where member is not null && finding.Severity >= DiagnosticSeverity.Info
                   select new Candidate(finding, member, finding.IsProven ? kindIfProven : FixKind.Review);
        }

        bool IsSought(Document file) => ids.Contains(file.Project.Id) && files.Contains(file.FilePath ?? "");
    }

    /// <param name="fixes">Fixes of one kind.</param>
    /// <returns>The fixed code, and why each of the others was not applied.</returns>
    public static async Task<(Solution Solution, Dictionary<Candidate, string> Refused)> ApplyAsync(
        Solution solution, IReadOnlyList<Candidate> fixes, CancellationToken cancellation)
    {
        var kind = fixes[0].Kind;
        var owners = fixes.Select(fix => solution.GetProject(fix.Finding.Document.ProjectId)!).ToList();
        var start = kind == FixKind.Conditional ? WithoutOldTargets(solution, owners) : solution;
        var session = new FixSession(start, new()
        {
            Rules = [.. fixes.Select(fix => fix.Finding.RuleId).Distinct()],
            IncludesFile = file => fixes.Any(fix => fix.Finding.Path == file.FilePath),
        });

        // Earlier fixes have moved the findings, and may have taken a proof away.
        var current = (await session.FindAsync(cancellation)).Where(found =>
            (found.IsProven || kind == FixKind.Review) && fixes.Any(fix => IsSame(fix.Finding, found)));
        var result = await session.ApplyAsync(current, cancellation);
        var (changed, problem) = kind == FixKind.Conditional
            ? await ConditionalEdits.ApplyAsync(solution, result, cancellation)
            : (result.Solution, null);
        var refused = fixes.Where(fix => problem is not null || !result.Applied.Any(done => IsSame(fix.Finding, done)));
        return (changed, refused.ToDictionary(fix => fix, fix => problem ?? ReasonFor(fix.Finding)));

        string ReasonFor(ReportedFinding finding) =>
            result.Refused.FirstOrDefault(refusal => IsSame(refusal.Finding, finding))?.Reason
            ?? Displaced;
    }

    private static bool IsSame(ReportedFinding first, ReportedFinding second) =>
        first.Id == second.Id && first.Path == second.Path;

    /// <summary>The solution as if each of these projects had only the newest of its listed targets.</summary>
    private static Solution WithoutOldTargets(Solution solution, IEnumerable<Project> projects) => projects
        .GroupBy(project => project.FilePath)
        .Select(OldTargets.Newest)
        .Where(project => ConditionalEdits.SymbolOf(project) is not null)
        .Aggregate(solution, (rest, newest) => OldTargets.AsOnlyTarget(rest.GetProject(newest.Id)!)?.Solution ?? rest);
}
