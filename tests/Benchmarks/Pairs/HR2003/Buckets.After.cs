namespace Pairs.HR2003.Buckets.After;

[Pair("Divide 1,000 numbers by a static field", Target = 2.0)]
internal sealed class Workload
{
    private readonly int[] hashes = Inputs.Ints(1000);

    public uint Run() => Shards.Sum(hashes);
}

internal static class Shards
{
    private static readonly uint shardCount = 13;

    public static uint Sum(int[] hashes)
    {
        uint sum = 0;
        foreach (int hash in hashes)
        {
            sum += (uint)hash % shardCount;
        }

        return sum;
    }
}
