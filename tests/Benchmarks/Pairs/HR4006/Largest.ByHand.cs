using System.Numerics;

namespace Pairs.HR4006.Largest.ByHand;

internal sealed class Workload(int size)
{
    private readonly int[] readings = Inputs.Ints(size);

    public int Run() => Peak(readings);

    private static int Peak(int[] all)
    {
        var peaks = new Vector<int>(int.MinValue);
        int i = 0, peak = int.MinValue;
        for (; i <= all.Length - Vector<int>.Count; i += Vector<int>.Count)
        {
            peaks = Vector.Max(peaks, new Vector<int>(all, i));
        }

        Span<int> lanes = stackalloc int[Vector<int>.Count];
        peaks.CopyTo(lanes);
        foreach (int lane in lanes)
        {
            peak = Math.Max(peak, lane);
        }

        for (; i < all.Length; i++)
        {
            peak = Math.Max(peak, all[i]);
        }

        return peak;
    }
}
