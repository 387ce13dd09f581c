namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A piece of a string that is to be looked up as a span.</summary>
/// <param name="Guard">Null if no span of it throws for a null string as the copy does.</param>
/// <param name="Collections">The dictionary or set of each lookup.</param>
internal abstract record SpanKey(SyntaxNode Copy, List<Cut> Cuts, CutGuard? Guard, List<IOperation> Collections)
    : Finding(Cuts.Last().Location)
{
    public override BuildSettings DependsOn => Guard == CutGuard.Rest ? BuildSettings.Overflow : BuildSettings.None;

    public override IEnumerable<string> ExtensionCalls =>
        Cuts.Select(cut => cut.TrimMethod).OfType<string>().Append("AsSpan").Distinct();

    protected string? Obstacle(RuleContext context)
    {
        if (Guard is null)
        {
            return $"{Cuts[0].Source.Quote()} may be null, which would no longer throw";
        }

        return Collections.Find(collection => !Comparers.AreKnown(collection, context)) is { } unknown
            ? $"the comparer of {unknown.Quote()} may not take spans"
            : null;
    }
}
