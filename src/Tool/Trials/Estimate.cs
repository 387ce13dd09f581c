namespace Headroom.Tool.Trials;

/// <summary>A measured value with its 99% interval.</summary>
internal sealed record Estimate(double Value, double Low, double High)
{
    /// <summary>Student's t for that interval, from one degree of freedom up.</summary>
    private static readonly double[] Quantiles =
        [63.66, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250, 3.169, 3.106, 3.055];

    /// <summary>The geometric mean of two or more values, which are given as logarithms.</summary>
    public static Estimate OfLogs(IReadOnlyList<double> logs) =>
        OfLogs(logs, Math.Sqrt(SquaredErrors(logs) / (logs.Count - 1)), logs.Count - 1);

    /// <summary>The same where the deviation of one value is known from more runs than these.</summary>
    public static Estimate OfLogs(IReadOnlyList<double> logs, double deviation, int degreesOfFreedom)
    {
        double mean = logs.Average(), error = Quantile(degreesOfFreedom) * deviation / Math.Sqrt(logs.Count);
        return new(Math.Exp(mean), Math.Exp(mean - error), Math.Exp(mean + error));
    }

    public static double SquaredErrors(IReadOnlyList<double> values)
    {
        double mean = values.Average();
        return values.Sum(value => (value - mean) * (value - mean));
    }

    /// <summary>Beyond the table, the first terms of the series are good to three digits.</summary>
    private static double Quantile(int degrees) =>
        degrees <= Quantiles.Length ? Quantiles[degrees - 1] : 2.576 + (4.917 / degrees) + (9.8 / degrees / degrees);
}
