namespace Pairs.HR8001.Sum.After;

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
        ArgumentNullException.ThrowIfNull(values);
        int sum = 0;
        foreach (var value in values)
        {
            if (value >= least)
            {
                var item = value * value;
                sum = checked(sum + item);
            }
        }

        return sum;
    }
}
