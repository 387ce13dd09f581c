namespace Pairs.HR1010.Total.Before;

[Pair("`foreach` over a list of `int`s", Sizes = [4, 1000], Example = true, Target = 1.15)]
internal sealed class Workload(int size)
{
    private readonly Ledger ledger = new(Inputs.Ints(size));

    public long Run() => ledger.Total();
}

internal sealed class Ledger(int[] entries)
{
    private readonly List<int> amounts = [.. entries];

    public long Total()
    {
        long total = 0;
        foreach (int amount in amounts)
        {
            total += amount;
        }

        return total;
    }
}
