namespace Headroom.Analyzers.Rules.Loops;

/// <summary>How a range of elements is best named in a call.</summary>
/// <param name="MayBeNull">
/// Whether the call has to read the buffer's length, so that it throws <c>NullReferenceException</c> as the loop does.
/// </param>
internal sealed record Extent(bool StartsAtZero, bool ReachesEnd, bool MayBeNull)
{
    public bool IsWhole => StartsAtZero && ReachesEnd;

    /// <summary>The number of elements, in terms of the buffer's length if that has to be read.</summary>
    public AffineExpression CountOf(ElementRange range) =>
        MayBeNull && ReachesEnd ? range.Length - range.Low : range.Count;
}
