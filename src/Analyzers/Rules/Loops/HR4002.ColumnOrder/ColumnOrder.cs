namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Two loops of a nest whose headers should change places.</summary>
/// <param name="Site">The loop that is reported: <paramref name="Outer"/>, or the one around a matrix product.</param>
/// <param name="Grid">The array that is walked column by column.</param>
internal sealed record ColumnOrder(Loop Site, Loop Outer, Loop Inner, string Advice, IOperation Grid)
    : Finding(Site.Location, Advice, Grid.Quote())
{
    /// <summary>For a matrix product that does more than add to its cell in the innermost loop.</summary>
    public ProductSum? Product { get; init; }
}

/// <summary>The parts of <c>sum = 0; for (k) sum += term; cell = sum;</c>, where the sum may be the cell.</summary>
/// <param name="Sum">The target of the <c>+=</c>.</param>
/// <param name="Zero">The value that the sum starts with.</param>
/// <param name="IsZeroed">Whether the cells hold zero already.</param>
internal sealed record ProductSum(IOperation Sum, Element Cell, IOperation Zero, bool IsZeroed);
