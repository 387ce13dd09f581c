namespace Pairs.HR4002.ColumnSum.After;

[Pair("Sum a square of `int` cells, by its side", Sizes = [64, 1000, 2048], Target = 12)]
internal sealed class Workload(int side)
{
    private readonly int[,] counts = Inputs.Grid(side, side, random => random.Next(1000));

    public long Run() => Census.Total(counts);
}

internal static class Census
{
    public static long Total(int[,] counts)
    {
        long total = 0;
        for (int row = 0; row < counts.GetLength(0); row++)
        {
            for (int column = 0; column < counts.GetLength(1); column++)
            {
                total += counts[row, column];
            }
        }

        return total;
    }
}
