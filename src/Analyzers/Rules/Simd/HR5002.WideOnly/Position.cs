namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// An index or an address: a constant plus multiples of unknowns. An unknown is a variable, or the text of an
/// expression that is not linear. Unlike an <see cref="AffineExpression"/>, it covers pointers, references and slices.
/// </summary>
internal sealed record Position(long Constant, ImmutableDictionary<object, long> Factors)
{
    public bool IsConstant => Factors.IsEmpty;

    public static Position Of(long constant) => new(constant, ImmutableDictionary<object, long>.Empty);

    public static Position Unknown(object key) => new(0, ImmutableDictionary<object, long>.Empty.Add(key, 1));

    public static Position operator +(Position left, Position right)
    {
        var factors = left.Factors.Concat(right.Factors)
            .GroupBy(term => term.Key, term => term.Value)
            .Select(same => (same.Key, Factor: same.Aggregate((sum, factor) => sum + factor)))
            .Where(term => term.Factor != 0)
            .ToImmutableDictionary(term => term.Key, term => term.Factor);
        return new(left.Constant + right.Constant, factors);
    }

    public static Position operator -(Position left, Position right) => left + (right * -1);

    public static Position operator *(Position value, long factor) =>
        factor == 0 ? Of(0) : value.Map(part => part * factor);

    /// <summary>Null if that would leave a remainder.</summary>
    public Position? DividedBy(long divisor) =>
        Factors.Values.Append(Constant).All(part => part % divisor == 0) ? Map(part => part / divisor) : null;

    public bool DiffersByConstantFrom(Position other) => (this - other).IsConstant;

    private Position Map(Func<long, long> change) =>
        new(change(Constant), Factors.ToImmutableDictionary(term => term.Key, term => change(term.Value)));
}
