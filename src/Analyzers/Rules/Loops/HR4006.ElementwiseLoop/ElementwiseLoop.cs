namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A loop that a vector loop ahead of it can take over, a vector at a time, leaving it the rest.</summary>
/// <param name="Guard">What must hold for the vector loop to run.</param>
internal sealed record ElementwiseLoop(
    UnitStrideLoop Loop, ITypeSymbol LaneType, LaneStep[] Steps, Precondition[] Guard)
    : Finding(Loop.Loop.Location, LaneType.ToDisplayString())
{
    /// <summary>Whether every target has <c>Vector.Sum</c>.</summary>
    public bool HasLaneSum { get; init; }

    /// <summary>
    /// Whether a minimum or maximum is read from a copy on the stack, which beats indexing the vector.
    /// </summary>
    public bool CopiesLanes { get; init; }

    public override BuildSettings DependsOn => BuildSettings.Overflow;

    public override IEnumerable<string> ExtensionCalls => Guard.SelectMany(condition => condition.ExtensionCalls);
}
