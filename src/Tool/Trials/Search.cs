namespace Headroom.Tool.Trials;

/// <summary>
/// Picks the fixes that pay, with a few pairs of runs for each batch. Picking winners inflates them, so it proves
/// nothing: that is left to the <see cref="Confirmation"/>.
/// </summary>
internal sealed class Search(IBench bench, Budget budget, Noise noise)
{
    private const int FewestPairs = 2;

    /// <summary>How many standard errors make a result clear.</summary>
    private const double ClearScore = 2.3;

    /// <summary>The bar for the fixes that get one last trial together.</summary>
    private const double LikelyScore = 1;

    /// <summary>What came of each fix. Batches that were split or pooled are not listed.</summary>
    public List<Trial> Trials { get; } = [];

    public TimeSpan TrialTime => bench.StageTime + (bench.PairTime * MostPairs);

    private int MostPairs => bench.IsDuet ? 3 : 6;

    /// <summary>A fix seldom saves more than half of its member's time.</summary>
    private double LeastWeight => 2 * 100 * ClearScore * noise.Deviation / Math.Sqrt(MostPairs);

    /// <param name="reserve">The part of the budget to leave.</param>
    /// <returns>Whether it kept any.</returns>
    public async Task<bool> RunAsync(IReadOnlyList<Candidate> candidates, TimeSpan reserve)
    {
        int first = Trials.Count;
        var open = Batches.Plan(candidates, (int)((budget.Left - reserve) / TrialTime), LeastWeight);
        List<Trial> unclear = [];
        while (open is [var batch, ..] && HasTimeFor(trials: unclear is [] ? 1 : 2, reserve))
        {
            open.RemoveAt(0);
            var trial = await TryAsync(batch, MostPairs, ClearScore, reserve);
            List<Candidate> tried = [.. trial.Fixes];
            switch (trial.Outcome)
            {
                // One fix may have cost the others their gain.
                case Outcome.Slower or Outcome.Fault when tried.Count > 1:
                    open.InsertRange(0, Batches.Halves(tried));
                    break;
                case Outcome.NoClearGain when MayHideWinner(tried, open.Count, reserve):
                    open.AddRange(Batches.Halves(tried));
                    break;
                case Outcome.NoClearGain:
                    unclear.Add(trial);
                    break;
                default:
                    Trials.Add(trial);
                    break;
            }
        }

        await PoolAsync([.. unclear, .. open.Select(batch => new Trial(batch, Outcome.OutOfTime))], reserve);
        Trials.RemoveAll(trial => trial.Fixes is []);
        return Trials.Skip(first).Any(trial => trial.Outcome == Outcome.Kept);
    }

    /// <summary>Tries a fix in place of the kept ones that took its site away, since it may be the better.</summary>
    /// <returns>Whether it took their place.</returns>
    public async Task<bool> ChallengeAsync(Candidate rival, TimeSpan reserve)
    {
        if (!HasTimeFor(trials: 1, reserve))
        {
            return false;
        }

        var kept = Trials.FindAll(trial => trial.Outcome == Outcome.Kept);
        List<Trial> steps = [];
        var trial = await GuardAsync(() => [rival], reserve, async cancellation =>
        {
            steps = await bench.StageFirstAsync(rival, kept, cancellation);
            return steps is [] ? null : await JudgeAsync(steps[0], MostPairs, ClearScore, reserve, cancellation);
        });
        if (trial.Outcome is not (Outcome.Kept or Outcome.Fault))
        {
            return false;
        }

        Trials.RemoveAll(earlier => earlier.Fixes.Contains(rival));
        if (trial.Outcome == Outcome.Fault)
        {
            Trials.Add(trial);
            return false;
        }

        var losers = kept.SelectMany(step => step.Fixes).Except(steps.SelectMany(step => step.Fixes));
        Trials.RemoveAll(kept.Contains);
        Trials.Add(trial with { Edits = steps[0].Edits });
        Trials.AddRange(steps.Skip(1).Where(step => step.Fixes is not []));
        Trials.AddRange(losers.Select(fix =>
            new Trial([fix], Outcome.Refused) { Reason = "a faster fix replaced it" }));
        return true;
    }

    /// <summary>What can lose, or seldom gains, needs a measurement in its favour.</summary>
    private static bool MayHelp(Trial trial) => trial.Fixes.Any(fix => fix.NeedsOwnTrial || fix.IsOfDeclaration)
        ? trial.TimeGain?.Value > 1
        : trial.Fixes is not [];

    private bool HasTimeFor(int trials, TimeSpan reserve) => budget.Left - reserve >= TrialTime * trials;

    /// <summary>A winner and a loser may cancel out, if their code is hot enough and there is time to tell.</summary>
    private bool MayHideWinner(List<Candidate> batch, int waiting, TimeSpan reserve) =>
        batch.Count > 1
        && !batch[0].IsOfDeclaration
        && Batches.Weight(batch) >= 2 * LeastWeight
        && HasTimeFor(waiting + 5, reserve);

    /// <summary>Gains that are too small to see alone may add up.</summary>
    private async Task PoolAsync(List<Trial> undecided, TimeSpan reserve)
    {
        var pool = undecided.FindAll(MayHelp);
        if (pool is not [] && budget.Left - reserve >= bench.StageTime + (bench.PairTime * FewestPairs))
        {
            var trial = await TryAsync([.. pool.SelectMany(part => part.Fixes)], 2 * MostPairs, LikelyScore, reserve);
            if (trial.Outcome is Outcome.Kept or Outcome.Fault)
            {
                Trials.Add(trial);
                undecided.RemoveAll(pool.Contains);
            }
        }

        Trials.AddRange(undecided);
    }

    private Task<Trial> TryAsync(List<Candidate> batch, int mostPairs, double score, TimeSpan reserve) =>
        GuardAsync(() => batch, reserve, async cancellation =>
        {
            var refused = await bench.StageAsync(batch, cancellation);
            Trials.AddRange(refused.Select(fix => new Trial([fix.Key], Outcome.Refused) { Reason = fix.Value }));
            batch = [.. batch.Except(refused.Keys)];
            return batch is []
                ? null
                : await JudgeAsync(new(batch, Outcome.OutOfTime), mostPairs, score, reserve, cancellation);
        });

    /// <summary>Runs a trial, and turns a fault or the end of the budget into its outcome.</summary>
    /// <param name="fixes">Those that it has got to by then.</param>
    private async Task<Trial> GuardAsync(
        Func<List<Candidate>> fixes, TimeSpan reserve, Func<CancellationToken, Task<Trial?>> run)
    {
        try
        {
            // A trial that runs late may eat into the reserve a little, rather than be lost.
            Trial? trial = null;
            await budget.TryAsync(reserve * 0.8, async cancellation => trial = await run(cancellation));
            return trial ?? new(fixes(), Outcome.OutOfTime);
        }
        catch (FaultException fault)
        {
            return new(fixes(), Outcome.Fault) { Reason = fault.Message };
        }
    }

    private async Task<Trial> JudgeAsync(
        Trial trial, int mostPairs, double score, TimeSpan reserve, CancellationToken cancellation)
    {
        List<Pair> pairs = [];
        List<double> logs = [];
        while (pairs.Count < FewestPairs || (pairs.Count < mostPairs && !IsClear() && HasTimeForPair()))
        {
            pairs.Add(await bench.MeasureAsync(cancellation));
            logs.Add(pairs[^1].LogGain);
        }

        var comparison = Comparison.Of(pairs, bench.IsDuet);
        var (gain, found) = (noise.GainOf(logs), noise.Score(logs));
        noise.Learn(logs);
        var outcome = gain.Value switch
        {
            > Comparison.LeastGain when found > score => Outcome.Kept,
            < 1 / Comparison.LeastGain when found < -ClearScore => Outcome.Slower,
            > 1 / Comparison.LeastGain when comparison.SavesAllocation => Outcome.Kept,
            _ => Outcome.NoClearGain,
        };
        return trial with
        {
            Outcome = outcome,
            TimeGain = gain,
            AllocationGain = comparison.AllocatedBytes.Gain.Value,
            Edits = outcome == Outcome.Kept ? await bench.KeepAsync(cancellation) : [],
        };

        bool IsClear() => Math.Abs(noise.Score(logs)) > ClearScore;

        bool HasTimeForPair() => budget.Left - reserve >= bench.PairTime;
    }
}
