namespace Pairs.HR1012.Cells.Before;

[Pair("Look up 100 keys of two `int`s", Target = 3)]
internal sealed class Workload
{
    private readonly HashSet<Cell> walls = [.. Inputs.Many(100, random => new Cell(random.Next(20), random.Next(20)))];

    public int Run()
    {
        int count = 0;
        for (int i = 0; i < 100; i++)
        {
            count += walls.Contains(new Cell(i / 10, i % 10)) ? 1 : 0;
        }

        return count;
    }
}

internal readonly struct Cell(int row, int column)
{
    public int Row { get; } = row;

    public int Column { get; } = column;
}
