namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Whether a value that was looked up earlier is still the entry's. The default is that it is.</summary>
/// <param name="ReviewReason">Why it may not be.</param>
/// <param name="IsStale">Whether the code plainly means another value by now, which leaves nothing to suggest.</param>
internal readonly record struct Freshness(string? ReviewReason, bool IsStale = false)
{
    public static Freshness Stale => new("the entry changes", IsStale: true);

    public bool IsProven => ReviewReason is null;

    public Freshness Then(Freshness later) => new(ReviewReason ?? later.ReviewReason, IsStale || later.IsStale);
}
