namespace Pairs.GuidanceThatPays.ListSpan.Before;

[Pair("`CollectionsMarshal.AsSpan` to walk a list of 1,000")]
internal sealed class Workload
{
    private readonly List<int> amounts = [.. Inputs.Ints(1000)];

    public long Run()
    {
        long total = 0;
        foreach (int amount in amounts)
            total += amount;
        return total;
    }
}
