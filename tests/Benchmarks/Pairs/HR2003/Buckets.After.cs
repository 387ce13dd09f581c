namespace Pairs.HR2003.Buckets.After;

[Pair("Divide 1,000 numbers by a static field", Target = 2.0)]
internal sealed class Workload
{
    private readonly int[] hashes = Inputs.Ints(1000);

    public int Run() => Shards.Sum(hashes);
}

internal static class Shards
{
    private static readonly int shardCount = Environment.Is64BitProcess ? 13 : 7;

    public static int Sum(int[] hashes)
    {
        int sum = 0;
        foreach (int hash in hashes)
        {
            sum += hash % shardCount;
        }

        return sum;
    }
}
