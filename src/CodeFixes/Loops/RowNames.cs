using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Loops;

/// <summary>Names a row's span after what sets it apart from the loop's other rows: <c>row</c>, <c>sourceRow</c>, <c>rowAbove</c>, <c>rowK</c>.</summary>
internal static class RowNames
{
    public static IEnumerable<string?> For(RowSpan row, IReadOnlyList<RowSpan> all)
    {
        var siblings = all.Where(other => Expressions.AreSame(other.Sample.Buffer, row.Sample.Buffer)).ToList();
        string? grid = Naming.Of(row.Sample.Buffer.Syntax);
        string prefixed = grid is null ? "row" : grid + "Row";
        var (index, offset) = Position(row);
        string place = siblings.Count == 1 ? "" : offset switch { 0 => "", -1 => "Above", 1 => "Below", < 0 => $"Above{-offset}", _ => $"Below{offset}" };
        if (siblings.Count > 1 && row.Sample.Indices.Length > 2 && Linear.Of(row.Sample.Indices[0]) is { Terms.Length: > 0, Constant: not 0 and var layer })
        {
            place += layer < 0 ? "Before" : "After";
        }

        string Indexed(string stem) => index?.Contains("Row") == true ? $"{Naming.Camel(index)}Cells{place}" : stem + index + place;
        if (siblings.TrueForAll(other => Position(other).Index == index))
        {
            return siblings.Count == all.Count ? ["row" + place, prefixed + place, Indexed("row"), "cells" + place] : [prefixed + place, Indexed(prefixed)];
        }

        return siblings.Count == all.Count ? [Indexed("row"), Indexed(prefixed)] : [Indexed(prefixed)];
    }

    public static string[] ForBound(LoopTest test) =>
        test.Kind == LoopTestKind.Inclusive ? ["lastColumn", "last"] : Quantity.LengthReadBy(test.Bound) switch
        {
            null => ["endColumn", "end"],
            { Operation.Type: IArrayTypeSymbol array } length when length.Dimension == array.Rank - 1 => ["columns", "width", "columnCount"],
            _ => ["size", "count"],
        };

    /// <summary>The name in the last row index and the constant added to it. A constant index is its own name.</summary>
    private static (string? Index, long Offset) Position(RowSpan row) => Linear.Of(row.Sample.Indices[row.Sample.Indices.Length - 2]) switch
    {
        { Value: { } constant } => ($"{constant}", 0),
        { } sum => (Naming.Pascal(Naming.Of(sum.Terms[0].Quantity.Operation.Syntax)) ?? "Other", sum.Constant),
        _ => (null, 0),
    };
}
