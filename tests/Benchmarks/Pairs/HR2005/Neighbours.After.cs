namespace Pairs.HR2005.Neighbours.After;

[Pair("Fill and search a list of 20 nested structs", Target = 1.6)]
internal sealed class Workload
{
    private readonly Board<string> board = new();
    private readonly int[] cells = Inputs.Ints(20);

    public int Run() => board.Reach(cells);
}

internal sealed class Board<TPiece>
{
    private readonly List<Step> steps = [];

    public int Reach(int[] cells)
    {
        steps.Clear();
        foreach (int cell in cells)
        {
            steps.Add(new Step(cell, cell % 8));
        }

        int total = 0;
        foreach (var step in steps)
        {
            total += steps.IndexOf(step);
        }

        return total;
    }
}

internal readonly record struct Step(int Cell, int Cost);
