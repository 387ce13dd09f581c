namespace Headroom.Tool.Trials;

/// <summary>Measures all kept fixes afresh against the original, and takes them back unless they gain.</summary>
internal sealed class Confirmation(IBench bench, Budget budget)
{
    /// <summary>With fewer, the interval is too wide for all but a huge gain.</summary>
    private const int FewestPlannedPairs = 5;

    /// <summary>How many must have been run when the budget ends.</summary>
    private const int FewestPairs = 3;

    /// <summary>The part of the budget to set aside for it.</summary>
    public TimeSpan Reserve
    {
        get
        {
            var wanted = TimeFor(bench.IsDuet ? 6 : 20);
            return new[] { TimeFor(FewestPlannedPairs), wanted < budget.Total / 3 ? wanted : budget.Total / 3 }.Max();
        }
    }

    /// <param name="reserve">The part of the budget to leave.</param>
    /// <returns>Null if the budget ended first.</returns>
    /// <exception cref="FaultException">The fixes change the program in a way that their trials missed.</exception>
    public async Task<Comparison?> RunAsync(TimeSpan reserve)
    {
        // The count is fixed beforehand. Running until the result is clear would find gains that are not there.
        int affordable = (int)((budget.Left - reserve - bench.StageTime) / bench.PairTime);
        int count = Math.Clamp(affordable, FewestPlannedPairs, bench.IsDuet ? 10 : 40);
        List<Pair> pairs = [];
        await budget.TryAsync(TimeSpan.Zero, async cancellation =>
        {
            await bench.StageAllAsync(cancellation);
            while (pairs.Count < count)
            {
                pairs.Add(await bench.MeasureAsync(cancellation));
            }
        });
        if (pairs.Count < FewestPairs)
        {
            return null;
        }

        var comparison = Comparison.Of(pairs, bench.IsDuet);
        if (comparison.ProvesGain)
        {
            await bench.KeepAsync(CancellationToken.None);
        }

        return comparison;
    }

    private TimeSpan TimeFor(int pairs) => bench.StageTime + (bench.PairTime * pairs);
}
