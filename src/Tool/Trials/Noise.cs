namespace Headroom.Tool.Trials;

/// <summary>How much the log gain of one pair varies. All trials share it, as each has too few pairs to tell.</summary>
/// <param name="guess">The deviation to start from, which counts as much as a trial of three pairs.</param>
internal sealed class Noise(double guess)
{
    /// <summary>A larger gain or loss has a noise of its own, as one run of the pair then ends much sooner.</summary>
    private const double LargestTypicalEffect = 0.25;

    private double _squares = 2 * guess * guess;
    private int _degrees = 2;

    public double Deviation => Math.Sqrt(_squares / _degrees);

    /// <summary>What a shared machine gives, until the trials show this one's.</summary>
    /// <param name="unchanged">The log gain of one run of the original over the next.</param>
    public static Noise Guess(bool isDuet, double unchanged = 0) =>
        new(isDuet ? 0.015 : Math.Max(0.05, Math.Abs(unchanged)));

    /// <summary>How many standard errors a trial's mean lies above zero.</summary>
    public double Score(IReadOnlyList<double> logs) => logs.Average() * Math.Sqrt(logs.Count) / With(logs).Deviation;

    public Estimate GainOf(IReadOnlyList<double> logs) =>
        Estimate.OfLogs(logs, With(logs).Deviation, With(logs).Degrees);

    public void Learn(IReadOnlyList<double> logs)
    {
        if (Math.Abs(logs.Average()) < LargestTypicalEffect)
        {
            _squares += Estimate.SquaredErrors(logs);
            _degrees += logs.Count - 1;
        }
    }

    private (double Deviation, int Degrees) With(IReadOnlyList<double> logs)
    {
        int degrees = _degrees + logs.Count - 1;
        return (Math.Sqrt((_squares + Estimate.SquaredErrors(logs)) / degrees), degrees);
    }
}
