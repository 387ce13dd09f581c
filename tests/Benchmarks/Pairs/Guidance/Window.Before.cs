namespace Pairs.Guidance.Window.Before;

[Pair("Slice a span for a loop over part of an array")]
internal sealed class Workload
{
    private readonly int[] samples = Inputs.Ints(1000);
    private readonly int start = 100, count = 800;

    public int Run() => Checksum(samples, start, count);

    private static int Checksum(int[] samples, int start, int count)
    {
        int sum = 0;
        for (int i = start; i < start + count; i++)
            sum ^= samples[i] >> 3;
        return sum;
    }
}
