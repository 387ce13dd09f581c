namespace Headroom.Analyzers.Semantics;

/// <summary>A sum that is not negative, provided that none of the conditions is. They rule out wrapping.</summary>
internal sealed record Premise(AffineExpression NotNegative, params AffineExpression[] Conditions)
{
    public IEnumerable<SymbolicValue> Unknowns =>
        Conditions.Prepend(NotNegative).SelectMany(sum => sum.Terms).Select(term => term.SymbolicValue);

    /// <summary>
    /// What follows for two sums if the <c>int</c> values computed from them were at least <paramref name="gap"/>
    /// apart. Wrapping matters only if it made the low one lower or the high one higher.
    /// </summary>
    public static Premise Ordered(AffineExpression low, AffineExpression high, int gap = 0) =>
        new(high - low - gap, Array.FindAll([int.MaxValue - low, high - int.MinValue], MayBeNegative));

    public static Premise[] Equal(AffineExpression left, AffineExpression right) =>
        [Ordered(left, right), Ordered(right, left)];

    /// <summary>The conditions under which a sum lies between 0 and <c>int.MaxValue</c>.</summary>
    public static AffineExpression[] IsNatural(AffineExpression sum) => [sum, int.MaxValue - sum];

    /// <summary>The conditions under which a sum does not wrap.</summary>
    public static AffineExpression[] Fits(AffineExpression sum) => [int.MaxValue - sum, sum - int.MinValue];

    public Premise If(params AffineExpression[] more) => this with { Conditions = [.. Conditions, .. more] };

    private static bool MayBeNegative(AffineExpression sum) => !sum.IsSmall || sum.Least < 0;
}
