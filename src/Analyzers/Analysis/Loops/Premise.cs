namespace Headroom.Analyzers.Analysis;

/// <summary>A sum that is not negative, provided that none of <paramref name="Conditions"/> is. They rule out wrapping.</summary>
internal sealed record Premise(Linear NotNegative, params Linear[] Conditions)
{
    /// <summary>What follows for two sums when the <c>int</c> values computed from them were at least <paramref name="gap"/> apart.</summary>
    public static Premise Ordered(Linear low, Linear high, int gap = 0) =>
        new(high - low - gap, Array.FindAll([int.MaxValue - low, high - int.MinValue], static condition => !condition.IsSmall || condition.Least < 0));

    public static Premise[] Equal(Linear left, Linear right) => [Ordered(left, right), Ordered(right, left)];

    public Premise If(params Linear[] more) => this with { Conditions = [.. Conditions, .. more] };
}
