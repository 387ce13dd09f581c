using System.Globalization;

namespace Headroom.CodeFixes.Engine;

/// <summary>What one rule finds at one place.</summary>
/// <param name="Matches">One for each copy of the file that has the finding.</param>
internal sealed record Site(ReportedFinding Reported, List<Match> Matches)
{
    public Rule Rule => Matches[0].Rule;

    public TextSpan Span => Matches[0].Span;

    public SyntaxNode Member => Matches[0].Target.Root.MemberAt(Span.Start);
}

/// <summary>Runs the rules on every copy of a file, and merges what they find at the same place.</summary>
internal sealed class SiteFinder(IReadOnlyList<Rule> rules, EditHistory history, CancellationToken cancellation)
{
    private const string TargetsDiffer = "the fix does not suit every project and target that compiles this file";

    /// <summary>The sites in the members that meet <paramref name="parts"/>, in order and outer ones first.</summary>
    public async Task<List<Site>> FindAsync(DocumentId file, SpanSet parts)
    {
        var targets = new List<TargetDocument>();
        foreach (var copy in history.Current.CopiesOf(file))
        {
            targets.Add(await TargetDocument.LoadAsync(copy, cancellation).ConfigureAwait(false));
        }

        var places = targets.SelectMany(target => target.Find(rules, parts))
            .Where(match => SeverityOf(match) is not null)
            .GroupBy(match => (match.Rule.Id, match.Span))
            .OrderBy(place => place.Key.Span.Start)
            .ThenByDescending(place => place.Key.Span.Length);
        var original = history.Original.GetDocument(file)!;
        var text = await original.GetTextAsync(cancellation).ConfigureAwait(false);
        var ids = new FindingIds();
        return [.. places.Select(place => Merge([.. place], targets, original, text, ids))];
    }

    /// <summary>Null if a setting for all analyzers or a whole category turns the rule off.</summary>
    private static DiagnosticSeverity? SeverityOf(Match match) =>
        ConfiguredSeverity.InBulk(match.Diagnostic.Descriptor, match.Target) switch
        {
            ReportDiagnostic.Suppress => null,
            ReportDiagnostic.Hidden => DiagnosticSeverity.Hidden,
            ReportDiagnostic.Info => DiagnosticSeverity.Info,
            _ when !match.Target.Context.Settings.MayBeRaisedInBulk => match.Diagnostic.Severity,
            ReportDiagnostic.Warn => DiagnosticSeverity.Warning,
            ReportDiagnostic.Error => DiagnosticSeverity.Error,
            _ => match.Diagnostic.Severity,
        };

    private Site Merge(
        List<Match> matches, List<TargetDocument> targets, Document file, SourceText text, FindingIds ids)
    {
        var shown = matches.Find(match => !match.Finding.IsProven) ?? matches[0];
        bool isInEveryTarget = matches.Count >= targets.Count(target => target.IsActive(shown.Span.Start));
        var (span, isRewritten) = history.Trace(file.Id, shown.Span);
        string member = matches[0].Target.Model.MemberAt(matches[0].Span.Start).MemberId();
        var reported = new ReportedFinding
        {
            Id = ids.Next(matches[0], member),
            RuleId = shown.Rule.Id,
            Message = shown.Diagnostic.GetMessage(CultureInfo.InvariantCulture),
            Severity = matches.Max(SeverityOf)!.Value,
            Payoff = matches.Max(match => match.Finding.Payoff),
            BreakEven = matches.Select(match => match.Finding.BreakEven).FirstOrDefault(size => size is not null),
            ReviewReason = shown.Finding.ReviewReason ?? (isInEveryTarget ? null : TargetsDiffer),
            HasFix = isInEveryTarget && shown.Rule.Rewriter is not null && matches.All(HasRewrite),
            Document = file.Id,
            Path = file.Path(),
            Span = span,
            Lines = text.Lines.GetLinePositionSpan(span),
            Member = member,
            IsInRewrittenCode = isRewritten,
        };
        return new(reported, matches);

        static bool HasRewrite(Match match) =>
            match.Finding.HasRewrite && Encodings.Problem(match.Finding, match.Target.Context) is null;
    }
}
