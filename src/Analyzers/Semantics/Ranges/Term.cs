namespace Headroom.Analyzers.Semantics;

/// <summary>A multiple of one unknown in an <see cref="AffineExpression"/>.</summary>
internal sealed record Term(SymbolicValue SymbolicValue, long Factor)
{
    /// <summary>The least value that the type of the unknown allows.</summary>
    public long Least => Factor * (Factor > 0 ? SymbolicValue.Limits.Least : SymbolicValue.Limits.Most);
}
