namespace Pairs.HR1010.Indexed.Before;

[Pair("`for` over a list of objects", Sizes = [4, 1000])]
internal sealed class Workload(int size)
{
    private readonly List<Line> lines = [.. Inputs.Many(size, random => new Line(random.Next(999), random.Next(9)))];

    public long Run()
    {
        long total = 0;
        for (int i = 0; i < lines.Count; i++)
        {
            total += lines[i].Cents * lines[i].Quantity;
        }

        return total;
    }
}

internal sealed record Line(long Cents, int Quantity);
