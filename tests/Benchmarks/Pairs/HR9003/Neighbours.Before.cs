namespace Pairs.HR9003.Neighbours.Before;

[Pair("Up to two neighbours from a private method, for 256 cells", Target = 5.8)]
internal sealed class Workload
{
    private readonly Terrain terrain = new(Inputs.Ints(256), 16);

    public int Run() => terrain.CountSlopes();
}

internal sealed class Terrain(int[] heights, int width)
{
    public int CountSlopes()
    {
        int slopes = 0;
        for (int cell = 0; cell < heights.Length; cell++)
        {
            foreach (int neighbour in Neighbours(cell))
            {
                slopes += heights[neighbour] < heights[cell] ? 1 : 0;
            }
        }

        return slopes;
    }

    private List<int> Neighbours(int cell)
    {
        var neighbours = new List<int>();
        if (cell % width > 0)
        {
            neighbours.Add(cell - 1);
        }

        if (cell >= width)
        {
            neighbours.Add(cell - width);
        }

        return neighbours;
    }
}
