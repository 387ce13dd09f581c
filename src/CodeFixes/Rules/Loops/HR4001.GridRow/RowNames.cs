using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

/// <summary>
/// Names a row's span after what sets it apart from the loop's other rows: <c>row</c>, <c>sourceRow</c>,
/// <c>rowAbove</c>, <c>rowK</c>.
/// </summary>
internal static class RowNames
{
    /// <summary>The names to try, best first.</summary>
    public static string[] For(Row row, IReadOnlyList<Row> all)
    {
        var siblings = all.Where(other => Expressions.AreSame(other.Grid, row.Grid)).ToList();
        string place = siblings.Count == 1 ? "" : Place(row);
        string? index = IndexName(row);
        string ofGrid = Naming.Of(row.Grid.Syntax) is { } grid ? grid + "Row" : "row";
        bool isOnlyGrid = siblings.Count == all.Count;
        bool sharesIndex = siblings.TrueForAll(other => IndexName(other) == index);
        return (isOnlyGrid, sharesIndex) switch
        {
            (true, true) => ["row" + place, ofGrid + place, Indexed("row"), "cells" + place],
            (true, false) => [Indexed("row"), Indexed(ofGrid)],
            (false, true) => [ofGrid + place, Indexed(ofGrid)],
            (false, false) => [Indexed(ofGrid)],
        };

        // Not `rowSourceRow`.
        string Indexed(string stem) =>
            index?.Contains("Row") == true ? $"{Naming.Camel(index)}Cells{place}" : stem + index + place;
    }

    public static string[] ForBound(ExitTest test) => SymbolicValue.LengthReadBy(test.Bound) switch
    {
        _ when test.Kind == ExitTestKind.Inclusive => ["lastColumn", "last"],
        null => ["endColumn", "end"],
        { Operation.Type: IArrayTypeSymbol array } length when length.Dimension == array.Rank - 1 =>
            ["columns", "width", "columnCount"],
        _ => ["size", "count"],
    };

    /// <summary>The variable in the last row index. A constant index is its own name.</summary>
    private static string? IndexName(Row row) => AffineExpression.Of(row.Sample.RowIndices.Last()) switch
    {
        null => null,
        { Value: { } constant } => $"{constant}",
        var sum => Naming.Pascal(Naming.Of(sum.Terms[0].SymbolicValue.Operation.Syntax)) ?? "Other",
    };

    private static string Place(Row row)
    {
        long offset = OffsetIn(row.Sample.RowIndices.Last());
        string vertical = offset switch
        {
            0 => "",
            -1 => "Above",
            1 => "Below",
            < 0 => $"Above{-offset}",
            _ => $"Below{offset}",
        };
        return vertical + (row.Rank > 2 ? OffsetIn(row.Sample.Indices[0]) : 0) switch
        {
            0 => "",
            < 0 => "Before",
            _ => "After",
        };
    }

    /// <summary>The constant that is added to a variable.</summary>
    private static long OffsetIn(IOperation index) =>
        AffineExpression.Of(index) is { Terms.Length: > 0 } sum ? sum.Constant : 0;
}
