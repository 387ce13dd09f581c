namespace Headroom.Speed;

/// <summary>Prints ratios beside their limits, and remembers whether any was over.</summary>
internal sealed class Targets
{
    public bool AreMet { get; private set; } = true;

    public void AtMost(double limit, double ratio, string what)
    {
        AreMet &= ratio <= limit;
        Console.WriteLine($"{(ratio <= limit ? "met   " : "MISSED")} {ratio,6:F2} (at most {limit}) {what}");
    }

    public static double Median(IEnumerable<double> values)
    {
        double[] sorted = [.. values.Order()];
        return sorted[sorted.Length / 2];
    }
}
