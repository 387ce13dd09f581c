namespace Pairs.HR8001.Sum.Before;

[Pair("Filter, select and sum an `int[]`", Sizes = [4, 1000], Example = true, Target = 3.5)]
internal sealed class Workload(int size)
{
    private readonly int[] values = Inputs.Ints(size, max: 1000);

    public int Run() => Statistics.SumOfSquares(values, 100);
}

internal static class Statistics
{
    public static int SumOfSquares(int[] values, int least)
    {
        return values.Where(value => value >= least).Select(value => value * value).Sum();
    }
}
