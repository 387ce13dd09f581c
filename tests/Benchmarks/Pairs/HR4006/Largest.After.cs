using System.Numerics;

namespace Pairs.HR4006.Largest.After;

[Pair("Find the greatest int", Sizes = [4, 30, 1000])]
internal sealed class Workload(int size)
{
    private readonly int[] readings = Inputs.Ints(size);

    public int Run() => Readings.Peak(readings);
}

internal static class Readings
{
    public static int Peak(int[] readings)
    {
        int peak = int.MinValue;
        int i = 0;
        if (Vector.IsHardwareAccelerated && readings.Length >= Vector<int>.Count)
        {
            var maxima = new Vector<int>(peak);
            for (; i <= readings.Length - Vector<int>.Count; i += Vector<int>.Count)
            {
                maxima = Vector.Max(maxima, new Vector<int>(readings, i));
            }

            Span<int> lanes = stackalloc int[Vector<int>.Count];
            maxima.CopyTo(lanes);
            foreach (int lane in lanes)
            {
                peak = Math.Max(peak, lane);
            }
        }

        for (; i < readings.Length; i++)
        {
            if (readings[i] > peak)
            {
                peak = readings[i];
            }
        }

        return peak;
    }
}
