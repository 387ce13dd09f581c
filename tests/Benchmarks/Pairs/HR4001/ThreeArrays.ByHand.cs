using System.Runtime.InteropServices;

namespace Pairs.HR4001.ThreeArrays.ByHand;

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
            var leftRow = MemoryMarshal.CreateReadOnlySpan(ref left[i, 0], columns);
            var rightRow = MemoryMarshal.CreateReadOnlySpan(ref right[i, 0], columns);
            var sumRow = MemoryMarshal.CreateSpan(ref sum[i, 0], columns);
            for (int j = 0; j < sumRow.Length; j++)
            {
                sumRow[j] = leftRow[j] + rightRow[j];
            }
        }
    }
}
