namespace Pairs.HR3007.Histogram.After;

[Pair("256 counters, only indexed")]
internal sealed class Workload
{
    private readonly byte[] data = Inputs.Bytes(32);

    public int Run() => Counts.MostRepeats(data);
}

internal static class Counts
{
    public static int MostRepeats(byte[] data)
    {
        Span<int> counts = stackalloc int[256];
        int most = 0;
        foreach (byte value in data)
        {
            most = Math.Max(most, ++counts[value]);
        }

        return most;
    }
}
