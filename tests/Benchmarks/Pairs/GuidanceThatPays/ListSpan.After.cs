using System.Runtime.InteropServices;

namespace Pairs.GuidanceThatPays.ListSpan.After;

internal sealed class Workload
{
    private readonly List<int> amounts = [.. Inputs.Ints(1000)];

    public long Run()
    {
        long total = 0;
        foreach (int amount in CollectionsMarshal.AsSpan(amounts))
            total += amount;
        return total;
    }
}
