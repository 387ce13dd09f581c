using System.Runtime.InteropServices;

namespace Pairs.HR4001.RowSum.ByHand;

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
        int rows = counts.GetLength(0), columns = counts.GetLength(1);
        for (int i = 0; i < rows; i++)
        {
            foreach (int count in MemoryMarshal.CreateReadOnlySpan(ref counts[i, 0], columns))
            {
                total += count;
            }
        }

        return total;
    }
}
