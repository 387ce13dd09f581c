namespace Pairs.HR8003.Index.After;

[Pair("Count and index a filter on each pass", Sizes = [4, 100], Example = true, Target = 19)]
internal sealed class Workload(int size)
{
    private readonly int[] values = Inputs.Ints(size);

    public long Run() => Checksums.Weighted(values);
}

internal static class Checksums
{
    public static long Weighted(int[] values)
    {
        var evens = values.Where(value => value % 2 == 0).ToList();
        long total = 0;
        for (int i = 0; i < evens.Count; i++)
        {
            total += (i + 1L) * evens[i];
        }

        return total;
    }
}
