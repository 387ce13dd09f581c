using System.Numerics;

namespace Pairs.HR4006.Largest.ByHand;

internal sealed class Workload(int size)
{
    private readonly int[] readings = Inputs.Ints(size);

    public int Run()
    {
        var (all, peaks) = (readings, new Vector<int>(int.MinValue));
        int i = 0, peak = int.MinValue;
        for (; i <= all.Length - Vector<int>.Count; i += Vector<int>.Count)
        {
            peaks = Vector.Max(peaks, new Vector<int>(all, i));
        }

        for (int lane = 0; lane < Vector<int>.Count; lane++)
        {
            peak = Math.Max(peak, peaks[lane]);
        }

        for (; i < all.Length; i++)
        {
            peak = Math.Max(peak, all[i]);
        }

        return peak;
    }
}
