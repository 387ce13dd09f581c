namespace Pairs.Guidance.Window.After;

internal sealed class Workload
{
    private readonly int[] samples = Inputs.Ints(1000);
    private readonly int start = 100, count = 800;

    public int Run() => Checksum(samples, start, count);

    private static int Checksum(int[] samples, int start, int count)
    {
        int sum = 0;
        ReadOnlySpan<int> window = samples.AsSpan(start, count);
        for (int i = 0; i < window.Length; i++)
            sum ^= window[i] >> 3;
        return sum;
    }
}
