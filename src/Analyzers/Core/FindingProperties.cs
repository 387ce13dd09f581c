namespace Headroom.Analyzers.Core;

/// <summary>The data that travels on a diagnostic, and so into SARIF logs.</summary>
internal static class FindingProperties
{
    private const string FixSafety = nameof(FixSafety);
    private const string Proven = nameof(Proven);
    private const string NeedsReview = nameof(NeedsReview);

    public static ImmutableDictionary<string, string?> Of(Finding finding)
    {
        var properties = ImmutableDictionary<string, string?>.Empty
            .Add(FixSafety, finding.IsProven ? Proven : NeedsReview)
            .Add(nameof(Payoff), finding.Payoff.ToString());
        return finding.ReviewReason is { } reason ? properties.Add(nameof(finding.ReviewReason), reason) : properties;
    }

    public static bool IsProven(this Diagnostic diagnostic) =>
        diagnostic.Properties.TryGetValue(FixSafety, out string? safety) && safety == Proven;
}
