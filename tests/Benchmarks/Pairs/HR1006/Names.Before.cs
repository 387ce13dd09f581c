namespace Pairs.HR1006.Names.Before;

[Pair("Search as many strings as the list holds", Sizes = [10, 30, 200], Example = true, Target = 25)]
internal sealed class Workload(int size)
{
    private readonly string[] customers = Inputs.Words(size, seed: 2);
    private readonly List<string> blocked = [.. Inputs.Words(size)];

    public int Run() => Orders.CountAllowed(customers, blocked);
}

internal static class Orders
{
    public static int CountAllowed(string[] customers, List<string> blocked)
    {
        ArgumentNullException.ThrowIfNull(blocked);
        return customers.Count(customer => !blocked.Contains(customer));
    }
}
