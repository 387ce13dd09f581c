using System.Runtime.InteropServices;

namespace Pairs.HR4001.ThreeArrays.After;

[Pair("Add two arrays of 16,384 `int` cells into a third, by number of columns", Sizes = [8, 32, 256], Target = 4.5)]
internal sealed class Workload(int columns)
{
    private readonly int[,] left = Inputs.Grid(16_384 / columns, columns, random => random.Next(1000));
    private readonly int[,] right = Inputs.Grid(16_384 / columns, columns, random => random.Next(1000), seed: 2);
    private readonly int[,] sum = new int[16_384 / columns, columns];

    public void Run() => Matrices.Add(left, right, sum, sum.GetLength(0), columns);

    public int[,] Result() => sum;
}

internal static class Matrices
{
    public static void Add(int[,] left, int[,] right, int[,] sum, int rows, int columns)
    {
        for (int i = 0; i < rows; i++)
        {
            Span<int> leftRow = columns > 0
                ? MemoryMarshal.CreateSpan(ref left[i, 0], left.GetUpperBound(1) + 1)
                : default;
            Span<int> rightRow = columns > 0
                ? MemoryMarshal.CreateSpan(ref right[i, 0], right.GetUpperBound(1) + 1)
                : default;
            Span<int> sumRow = columns > 0
                ? MemoryMarshal.CreateSpan(ref sum[i, 0], sum.GetUpperBound(1) + 1)
                : default;
            for (int j = 0; j < columns; j++)
            {
                sumRow[j] = leftRow[j] + rightRow[j];
            }
        }
    }
}
