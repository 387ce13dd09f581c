namespace Headroom.Benchmarks.Timing;

/// <summary>
/// How many processes to launch for each pair and size. Code and data land differently in each, so the error comes from
/// their spread.
/// </summary>
internal sealed record Effort(int FewestLaunches, int MostLaunches, int IterationMilliseconds)
{
    private const double WideError = 0.12;

    /// <summary>One launch has no error, so its results are shown and not stored.</summary>
    public static Effort Rough { get; } = new(1, 1, 1);

    public static Effort Quick { get; } = new(4, 8, 1);

    public static Effort Full { get; } = new(12, 24, 10);

    /// <summary>Whether the gains so far will do. None is ever dropped: a stray one only calls for more.</summary>
    public bool IsSatisfiedBy(double[] gains)
    {
        if (gains.Length < FewestLaunches)
        {
            return false;
        }

        (double gain, double error) = Statistics.Estimate(gains);
        return gains.Length >= MostLaunches || error <= WideError * gain;
    }
}
