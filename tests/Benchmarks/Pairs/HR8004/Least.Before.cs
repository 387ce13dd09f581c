namespace Pairs.HR8004.Least.Before;

[Pair("The least of three integers")]
internal sealed class Workload
{
    private readonly int[] costs = Inputs.Ints(3);

    public int Run() => Edits.Cheapest(costs[0], costs[1], costs[2]);
}

internal static class Edits
{
    public static int Cheapest(int insert, int delete, int replace) => new[] { insert, delete, replace }.Min();
}
