using System.Runtime.InteropServices;

namespace Pairs.HR4001.RowSum.After;

[Pair("Sum 16,384 `int` cells, by number of columns", Sizes = [8, 32, 256], Target = 2.2, Example = true)]
internal sealed class Workload(int columns)
{
    private readonly int[,] counts = Inputs.Grid(16_384 / columns, columns, random => random.Next(1000));

    public long Run() => Census.Total(counts);
}

internal static class Census
{
    public static long Total(int[,] counts)
    {
        long total = 0;
        for (int i = 0; i < counts.GetLength(0); i++)
        {
            int columns = counts.GetLength(1);
            Span<int> row = columns > 0
                ? MemoryMarshal.CreateSpan(ref counts[i, 0], counts.GetUpperBound(1) + 1)
                : default;
            for (int j = 0; j < columns; j++)
            {
                total += row[j];
            }
        }

        return total;
    }
}
