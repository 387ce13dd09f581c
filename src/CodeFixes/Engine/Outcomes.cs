namespace Headroom.CodeFixes.Engine;

/// <summary>A try at fixing a site.</summary>
/// <param name="Finding">What to list as applied or refused.</param>
/// <param name="Member">The code around the site, as it was for this try.</param>
internal sealed record Attempt(ReportedFinding Finding, SyntaxNode Member, int Length)
{
    /// <summary>The same in every pass. The length tells apart sites in the code that one fix wrote.</summary>
    public (string Rule, DocumentId File, TextSpan Span, int Length) Key =>
        (Finding.RuleId, Finding.Document, Finding.Span, Length);
}

/// <summary>What has been applied and refused so far.</summary>
internal sealed class Outcomes
{
    private readonly HashSet<ReportedFinding> _applied = [];
    private readonly Dictionary<DocumentId, Dictionary<object, (Attempt Attempt, string Reason)>> _refused = [];
    private readonly Dictionary<object, string> _firstObjections = [];

    public IReadOnlyList<ReportedFinding> Applied => [.. InOrder(_applied, finding => finding)];

    public IReadOnlyList<Refusal> Refused =>
        [.. InOrder(_refused.Values.SelectMany(file => file.Values), refusal => refusal.Attempt.Finding)
            .Select(refusal => new Refusal(refusal.Attempt.Finding, refusal.Reason))];

    public bool IsApplied(ReportedFinding finding) => _applied.Contains(finding);

    /// <inheritdoc cref="Patch.IsPlain"/>
    public bool IsPlain(Attempt attempt) => _firstObjections.ContainsKey(attempt.Key);

    /// <summary>Has the next try be plain. If that fails too, this is the reason to give.</summary>
    public void RetryPlain(Attempt attempt, string reason) => _firstObjections[attempt.Key] = reason;

    public void Apply(Attempt attempt) => _applied.Add(attempt.Finding);

    public void Refuse(Attempt attempt, string reason)
    {
        reason = _firstObjections.TryGetValue(attempt.Key, out string? first) ? first : reason;
        _refused.GetOrAdd(attempt.Finding.Document, () => [])[attempt.Key] = (attempt, reason);
    }

    /// <summary>
    /// Of all the attempts that a search of a file gives, those to make. A refused fix gets another try only once its
    /// member has changed, and one whose site is gone is forgotten.
    /// </summary>
    public HashSet<Attempt> Reopen(DocumentId file, IEnumerable<Attempt> attempts)
    {
        var earlier = _refused.GetOrAdd(file, () => []);
        _refused[file] = [];
        var open = new HashSet<Attempt>();
        foreach (var attempt in attempts)
        {
            if (earlier.TryGetValue(attempt.Key, out var refusal) && IsUnchanged(refusal.Attempt, attempt))
            {
                Refuse(attempt, refusal.Reason);
            }
            else
            {
                open.Add(attempt);
            }
        }

        return open;
    }

    private static bool IsUnchanged(Attempt before, Attempt now) =>
        before.Member == now.Member || SyntaxFactory.AreEquivalent(before.Member, now.Member, topLevel: false);

    private static IEnumerable<T> InOrder<T>(IEnumerable<T> items, Func<T, ReportedFinding> finding) =>
        items.OrderBy(item => finding(item).Path, StringComparer.Ordinal)
            .ThenBy(item => finding(item).Span.Start)
            .ThenBy(item => finding(item).Id, StringComparer.Ordinal);
}
