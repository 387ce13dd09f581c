namespace Headroom.Analyzers.Semantics;

/// <summary>How an index moves through a loop.</summary>
/// <param name="First">The index in the first iteration, in terms of values on entry to the loop.</param>
/// <param name="Stride">How much it grows in each further iteration.</param>
internal sealed record AccessPattern(AffineExpression First, long Stride)
{
    public AffineExpression Last(AffineExpression tripCount) => First + ((tripCount - 1) * Stride);

    public AffineExpression Lowest(AffineExpression tripCount) => Stride < 0 ? Last(tripCount) : First;
}
