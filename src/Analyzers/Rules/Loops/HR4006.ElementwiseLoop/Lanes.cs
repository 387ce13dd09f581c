namespace Headroom.Analyzers.Rules.Loops;

/// <summary>An expression that a vector can compute for several iterations at once.</summary>
internal abstract record Lanes
{
    public virtual IEnumerable<Lanes> Operands => [];

    /// <summary>The loads in it, from left to right.</summary>
    public IEnumerable<LoadedLanes> Loads =>
        this is LoadedLanes load ? [load] : Operands.SelectMany(operand => operand.Loads);
}

internal sealed record LoadedLanes(ElementRange Range) : Lanes;

/// <summary>The same value in every lane.</summary>
internal sealed record EqualLanes(IOperation Value) : Lanes;

/// <summary>One in every lane.</summary>
internal sealed record UnitLanes : Lanes;

/// <param name="Source">The author's expression, if it is written with this operator.</param>
internal sealed record BinaryLanes(
    BinaryOperatorKind Kind, Lanes Left, Lanes Right, BinaryExpressionSyntax? Source = null)
    : Lanes
{
    public override IEnumerable<Lanes> Operands => [Left, Right];
}

internal sealed record UnaryLanes(UnaryOperatorKind Kind, Lanes Operand) : Lanes
{
    public override IEnumerable<Lanes> Operands => [Operand];
}

internal sealed record ShiftedLanes(BinaryOperatorKind Kind, Lanes Operand, IOperation Distance) : Lanes
{
    public override IEnumerable<Lanes> Operands => [Operand];
}

/// <summary>A call of a method of <c>Vector</c>.</summary>
internal sealed record CalledLanes(string Method, params Lanes[] Arguments) : Lanes
{
    public override IEnumerable<Lanes> Operands => Arguments;
}
