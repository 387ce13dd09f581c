using System.Runtime.InteropServices;

namespace Pairs.HR1010.Indexed.After;

[Pair("`for` over a list of objects", Sizes = [4, 1000])]
internal sealed class Workload(int size)
{
    private readonly List<Line> lines = [.. Inputs.Many(size, random => new Line(random.Next(999), random.Next(9)))];

    public long Run()
    {
        long total = 0;
        var linesSpan = CollectionsMarshal.AsSpan(lines)[..lines.Count];
        for (int i = 0; i < linesSpan.Length; i++)
        {
            total += linesSpan[i].Cents * linesSpan[i].Quantity;
        }

        return total;
    }
}

internal sealed record Line(long Cents, int Quantity);
