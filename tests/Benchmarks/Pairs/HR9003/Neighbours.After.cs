namespace Pairs.HR9003.Neighbours.After;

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
        Span<int> neighbourBuffer = stackalloc int[2];
        for (int cell = 0; cell < heights.Length; cell++)
        {
            foreach (int neighbour in Neighbours(cell, neighbourBuffer))
            {
                slopes += heights[neighbour] < heights[cell] ? 1 : 0;
            }
        }

        return slopes;
    }

    private Span<int> Neighbours(int cell, Span<int> neighbours)
    {
        int count = 0;
        if (cell % width > 0)
        {
            neighbours[count++] = cell - 1;
        }

        if (cell >= width)
        {
            neighbours[count++] = cell - width;
        }

        return neighbours[..count];
    }
}
