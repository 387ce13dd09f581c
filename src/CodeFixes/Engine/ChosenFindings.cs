namespace Headroom.CodeFixes.Engine;

/// <summary>Selects some known findings, and recognises them after other fixes have moved them.</summary>
internal sealed class ChosenFindings : ISelection
{
    private readonly List<ReportedFinding> _all;
    private readonly ILookup<(string Rule, DocumentId File), ReportedFinding> _byFile;
    private readonly ILookup<(string Rule, DocumentId File, TextSpan Span), ReportedFinding> _byPlace;

    public ChosenFindings(IEnumerable<ReportedFinding> findings)
    {
        _all = [.. findings.Distinct()];
        _byFile = _all.ToLookup(finding => (finding.RuleId, finding.Document));
        _byPlace = _all.ToLookup(finding => (finding.RuleId, finding.Document, finding.Span));
    }

    public bool FollowsUp => false;

    public bool HasRule(string id) => _all.Exists(finding => finding.RuleId == id);

    public Worklist Places(Solution solution) =>
        new(solution, _all.Select(finding => (finding.Document, finding.Span)));

    public ReportedFinding? Select(ReportedFinding found, Predicate<ReportedFinding> isTaken)
    {
        var candidates = found.IsInRewrittenCode
            ? _byFile[(found.RuleId, found.Document)].Where(chosen => found.Span.Contains(chosen.Span))
            : _byPlace[(found.RuleId, found.Document, found.Span)];

        // Choosing a finding that needs review is the review. A proven one must still be proven.
        return candidates.FirstOrDefault(chosen =>
            !isTaken(chosen) && (chosen.IsProven ? found.IsProven : found.HasFix));
    }

    /// <summary>Those that no pass took up.</summary>
    public IEnumerable<Refusal> LeftOutOf(FixResult result) =>
        _all.Except(result.Applied)
            .Except(result.Refused.Select(refusal => refusal.Finding))
            .Select(finding => new Refusal(
                finding,
                finding.HasFix ? "another fix has changed its code" : finding.ReviewReason ?? "it has no fix"));
}
