namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A loop that fills, clears, copies, reverses or counts, with one call for each of its statements.</summary>
internal sealed record BulkLoop(UnitStrideLoop Loop, CallGuard Guard, BulkCall[] Calls)
    : CallFinding(Loop, Guard, Calls[0].Method, Loop.LiveVariables.Any() ? Payoff.AddsCode : Payoff.Clear)
{
    /// <summary>Variables from outside the loop that only served it.</summary>
    public IOperation[] Scratch { get; init; } = [];

    protected override IEnumerable<string> SpanExtensions => Calls.SelectMany(call => call switch
    {
        CountCall => [.. AsSpan(call.Range), call.Method],
        ReverseCall { Range.IsSpan: true } => [call.Method],
        CopyCall { UsesSpans: true } copy => AsSpan(copy.Source, copy.Range),
        _ => [],
    });
}

/// <summary>What one statement of a loop does to a range of elements over all iterations.</summary>
internal abstract record BulkCall(ElementRange Range, string Method)
{
    public virtual ElementRange[] Touched => [Range];
}

internal sealed record FillCall(ElementRange Range, IOperation Value) : BulkCall(Range, "Fill");

/// <param name="HasShortOverload">Whether <c>Array.Clear</c> can take a whole array with no range.</param>
internal sealed record ClearCall(ElementRange Range, bool HasShortOverload) : BulkCall(Range, "Clear");

internal sealed record CopyCall(ElementRange Source, ElementRange Range)
    : BulkCall(Range, Source.IsArray && Range.IsArray ? "Array.Copy" : "CopyTo")
{
    public bool UsesSpans => Source.IsSpan || Range.IsSpan;

    public override ElementRange[] Touched => [Source, Range];
}

internal sealed record ReverseCall(ElementRange Range) : BulkCall(Range, "Reverse");

/// <param name="Declaration">The statement just before the loop that starts the counter at zero, if any.</param>
internal sealed record CountCall(
    ElementRange Range, ValueSet Values, IOperation Counter, IVariableDeclaratorOperation? Declaration)
    : BulkCall(Range, "Count");
