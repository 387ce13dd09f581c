namespace Pairs.HR8002.Walk.After;

[Pair("Walk a filtered array", Sizes = [4, 1000], Example = true)]
internal sealed class Workload(int size)
{
    private readonly int[] values = Inputs.Ints(size, min: -100, max: 1000);

    public long Run() => Ledger.Income(values);
}

internal static class Ledger
{
    public static long Income(int[] amounts)
    {
        long total = 0;
        foreach (int amount in amounts.Where(amount => amount > 0))
        {
            total += amount;
        }

        return total;
    }
}
