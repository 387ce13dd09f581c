namespace Pairs.HR4001.Stencil.Before;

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
            for (int x = 1; x < width - 1; x++)
            {
                target[y, x] =
                    (5 * source[y, x]) - source[y - 1, x] - source[y + 1, x] - source[y, x - 1] - source[y, x + 1];
            }
        }
    }
}
