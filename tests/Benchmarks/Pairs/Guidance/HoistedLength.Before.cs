namespace Pairs.Guidance.HoistedLength.Before;

[Pair("Hoist `GetLength` out of a grid loop")]
internal sealed class Workload
{
    private readonly int[,] grid = Inputs.Grid(64, 64, random => random.Next(100));

    public int Run() => Total(grid);

    private static int Total(int[,] grid)
    {
        int total = 0;
        for (int y = 0; y < grid.GetLength(0); y++)
            for (int x = 0; x < grid.GetLength(1); x++)
                total += grid[y, x];
        return total;
    }
}
