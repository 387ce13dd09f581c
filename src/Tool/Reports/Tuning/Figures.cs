using System.Globalization;
using Headroom.Tool.Trials;

namespace Headroom.Tool.Reports;

/// <summary>How measurements and trials read in a report.</summary>
internal static class Figures
{
    private const int MostNamedRules = 4;

    public static string Number(double value) =>
        value.ToString(value < 100 ? "0.00" : "0", CultureInfo.InvariantCulture);

    /// <summary>Empty for a share too small to be known.</summary>
    public static string Percent(double share) => share == 0 ? "" : $"{Math.Round(share)}%";

    /// <summary>As in "1.21× (1.19 to 1.23)".</summary>
    public static string Interval(Estimate? estimate, string unit = "×", double scale = 1) => estimate is null
        ? ""
        : $"{Number(estimate.Value / scale)}{unit} ({Number(estimate.Low / scale)} to {Number(estimate.High / scale)})";

    /// <summary>As in "HR1001, HR4003 in Cart.Total and 2 more".</summary>
    public static string Describe(this IReadOnlyList<Candidate> fixes)
    {
        string[] ids = [.. fixes.Select(fix => fix.Finding.RuleId).Distinct().Order()];
        string rules = ids.Length <= MostNamedRules ? string.Join(", ", ids) : Words.Count(fixes.Count, "fix");
        int others = fixes.DistinctBy(fix => fix.Member.Id).Count() - 1;
        return $"{rules} in {fixes[0].Member.Name}{(others > 0 ? $" and {others} more" : "")}";
    }

    public static string AllocationChange(this Trial trial) => trial.AllocationGain switch
    {
        > 1.01 and var gain => $"{Percent(100 - (100 / gain))} less",
        < 0.99 and var gain => $"{Percent((100 / gain) - 100)} more",
        null => "",
        _ => "the same",
    };

    /// <summary>Why a trial's fixes were dropped.</summary>
    public static string Verdict(this Trial trial) => trial.Outcome switch
    {
        Outcome.Slower => "slower",
        Outcome.NoClearGain => "no clear gain",
        Outcome.Refused => "not applied",
        Outcome.Fault when TuneResult.IsReview(trial) => "unproven, and wrong here",
        Outcome.Fault => "a fault of Headroom's: please report it",
        _ => "no time left",
    };

    public static string Detail(this Trial trial) =>
        trial.Outcome == Outcome.Fault ? $"it {trial.Reason}" : trial.Reason ?? "";
}
