namespace Pairs.Guidance.HoistedLength.After;

internal sealed class Workload
{
    private readonly int[,] grid = Inputs.Grid(64, 64, random => random.Next(100));

    public int Run() => Total(grid);

    private static int Total(int[,] grid)
    {
        int total = 0, rows = grid.GetLength(0), columns = grid.GetLength(1);
        for (int y = 0; y < rows; y++)
            for (int x = 0; x < columns; x++)
                total += grid[y, x];
        return total;
    }
}
