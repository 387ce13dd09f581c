namespace Headroom.Analyzers.Rules.Loops;

internal enum TotalKind
{
    Sum,
    Difference,
    Min,
    Max,
}

/// <summary>One statement of a vector loop.</summary>
internal abstract record LaneStep(Lanes Value);

internal sealed record LaneStore(ElementRange Target, Lanes Value) : LaneStep(Value);

/// <summary>Gathers the values of all iterations in a variable, which may be wider than the lanes.</summary>
internal sealed record LaneTotal(IOperation Variable, TotalKind Kind, Lanes Value) : LaneStep(Value);
