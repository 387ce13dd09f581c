namespace Headroom.Analyzers.Hosting;

/// <summary>What a matcher found at one site. Each rule derives a record that holds all that its rewriter needs.</summary>
/// <param name="Location">Where the squiggle goes. No two findings of a rule start at the same place.</param>
/// <param name="Advice">What to do, as a sentence with no final stop.</param>
internal abstract record Finding(Location Location, string Advice)
{
    /// <summary>What stands in the way of an automatic fix ("'Refresh()' may change the entry"), or null if nothing does.</summary>
    public string? Doubt { get; init; }

    /// <summary>Whether the rewriter can handle this finding. A finding with no rewrite needs a <see cref="Doubt"/>.</summary>
    public virtual bool HasRewrite { get; init; } = true;

    /// <summary>Whether this is a crash, which keeps the rule's severity even when it cannot be fixed automatically.</summary>
    public bool IsDefect { get; init; }

    public bool IsProven => Doubt is null && HasRewrite;

    public string Message => Doubt is null ? Advice : IsDefect ? $"{Advice}: {Doubt}" : $"{Advice} (needs review: {Doubt})";
}
