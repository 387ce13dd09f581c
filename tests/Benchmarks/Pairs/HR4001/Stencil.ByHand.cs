using System.Runtime.InteropServices;

namespace Pairs.HR4001.Stencil.ByHand;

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
            var above = MemoryMarshal.CreateReadOnlySpan(ref source[y - 1, 0], width);
            var row = MemoryMarshal.CreateReadOnlySpan(ref source[y, 0], width);
            var below = MemoryMarshal.CreateReadOnlySpan(ref source[y + 1, 0], width);
            var result = MemoryMarshal.CreateSpan(ref target[y, 0], width);
            for (int x = 1; x < width - 1; x++)
            {
                result[x] = (5 * row[x]) - above[x] - below[x] - row[x - 1] - row[x + 1];
            }
        }
    }
}
