namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A loop that walks rows of multidimensional arrays, and the span that each row gets.</summary>
/// <param name="Spans">In the order in which they are made. Either all or none have a fallback.</param>
internal sealed record GridRow(Loop Loop, IReadOnlyList<RowSpan> Spans)
    : Finding(Loop.Location, Spans[0].Row.Grid.Quote())
{
    /// <summary>A bound to read into a local, as the JIT drops index checks only if the loop's bound is one.</summary>
    public IOperation? Bound { get; } = LoopHeaders.BoundToHoist(Loop);

    public bool HasFallback => Spans[0].Form == RowForm.WithFallback;

    /// <summary>The helper's parameter is annotated where the project has annotations.</summary>
    public override BuildSettings DependsOn => HasFallback ? BuildSettings.Nullable : default;

    public override IEnumerable<NewMember> NewMembers =>
        HasFallback ? [NewMember.MethodOf(Loop.Operation.Owner()!.ContainingType)] : [];
}
