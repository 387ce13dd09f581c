using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Pairs.HR4001.Stencil.After;

[Pair("Five-point stencil on 16,384 cells, with a fallback, by number of columns", Sizes = [8, 32, 256])]
internal sealed class Workload(int columns)
{
    private readonly int[,] source = Inputs.Grid(16_384 / columns, columns, random => random.Next(256));
    private readonly int[,] target = new int[16_384 / columns, columns];

    public void Run() => Filters.Sharpen(source, target);

    public int[,] Result() => target;
}

internal static class Filters
{
    public static void Sharpen(int[,] source, int[,] target)
    {
        int height = source.GetLength(0), width = source.GetLength(1);
        for (int y = 1; y < height - 1; y++)
        {
            if (TryGetRow(target, y, out var targetRow)
                && TryGetRow(source, y, out var sourceRow)
                && TryGetRow(source, y - 1, out var sourceRowAbove)
                && TryGetRow(source, y + 1, out var sourceRowBelow))
            {
                for (int x = 1; x < width - 1; x++)
                {
                    targetRow[x] =
                        (5 * sourceRow[x]) - sourceRowAbove[x] - sourceRowBelow[x] - sourceRow[x - 1] - sourceRow[x + 1];
                }
            }
            else
            {
                for (int x = 1; x < width - 1; x++)
                {
                    target[y, x] =
                        (5 * source[y, x]) - source[y - 1, x] - source[y + 1, x] - source[y, x - 1] - source[y, x + 1];
                }
            }
        }
    }

    // Gives one row of an array as a span, if the row exists and its columns start at 0.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool TryGetRow<T>(T[,]? array, int row, out Span<T> cells)
    {
        if (array == null || array.GetLowerBound(1) != 0 || array.GetLength(1) == 0
            || row < array.GetLowerBound(0) || row > array.GetUpperBound(0))
        {
            cells = default;
            return false;
        }

        cells = MemoryMarshal.CreateSpan(ref array[row, 0], array.GetLength(1));
        return true;
    }
}
