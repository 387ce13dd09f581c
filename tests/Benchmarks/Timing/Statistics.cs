using Perfolizer.Mathematics.Distributions.ContinuousDistributions;

namespace Headroom.Benchmarks.Timing;

internal static class Statistics
{
    public static double Median(IEnumerable<double> values)
    {
        double[] sorted = [.. values.Order()];
        return (sorted[(sorted.Length - 1) / 2] + sorted[sorted.Length / 2]) / 2;
    }

    /// <summary>
    /// The geometric mean of independent ratios, and the wider side of its 95% confidence interval (NaN for one ratio).
    /// </summary>
    public static (double Mean, double Error) Estimate(IEnumerable<double> ratios)
    {
        double[] logs = [.. ratios.Select(ratio => Math.Log(ratio))];
        double mean = logs.Average();
        if (logs.Length == 1)
        {
            return (Math.Exp(mean), double.NaN);
        }

        double variance = logs.Sum(log => (log - mean) * (log - mean)) / (logs.Length - 1);
        double standardError = Math.Sqrt(variance / logs.Length);
        double margin = new StudentDistribution(logs.Length - 1).Quantile(0.975) * standardError;
        return (Math.Exp(mean), Math.Exp(mean + margin) - Math.Exp(mean));
    }
}
