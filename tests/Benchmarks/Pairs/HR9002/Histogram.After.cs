using System.Buffers;

namespace Pairs.HR9002.Histogram.After;

[Pair("Counters of 256 KB", Target = 3.4)]
internal sealed class Workload
{
    private readonly string text = Inputs.Text(100);

    public int Run() => Counts.MostRepeats(text);
}

internal static class Counts
{
    public static int MostRepeats(string text)
    {
        int[] rentedCounts = ArrayPool<int>.Shared.Rent(65536);
        try
        {
            Span<int> counts = rentedCounts.AsSpan(0, 65536);
            counts.Clear();
            int most = 0;
            foreach (char letter in text)
            {
                most = Math.Max(most, ++counts[letter]);
            }

            return most;
        }
        finally
        {
            ArrayPool<int>.Shared.Return(rentedCounts, clearArray: true);
        }
    }
}
