namespace Pairs.HR4006.Largest.Before;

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
        foreach (int reading in readings)
        {
            if (reading > peak)
            {
                peak = reading;
            }
        }

        return peak;
    }
}
