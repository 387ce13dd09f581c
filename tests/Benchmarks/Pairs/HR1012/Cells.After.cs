namespace Pairs.HR1012.Cells.After;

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

internal readonly struct Cell(int row, int column) : IEquatable<Cell>
{
    public int Row { get; } = row;

    public int Column { get; } = column;

    public bool Equals(Cell other) => Row == other.Row && Column == other.Column;

    public override bool Equals(object? obj) => obj is Cell other && Equals(other);

    public override int GetHashCode() => HashCode.Combine(Row, Column);
}
