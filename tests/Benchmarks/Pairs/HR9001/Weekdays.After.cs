namespace Pairs.HR9001.Weekdays.After;

[Pair("A loop over `Enum.GetValues(typeof(DayOfWeek))`")]
internal sealed class Workload
{
    private readonly int mask = 0b0111110;

    public int Run() => Week.CountDays(mask);
}

internal static class Week
{
    private static readonly DayOfWeek[] DayOfWeekValues = Enum.GetValues<DayOfWeek>();

    public static int CountDays(int mask)
    {
        int count = 0;
        foreach (DayOfWeek day in DayOfWeekValues)
        {
            count += (mask >> (int)day) & 1;
        }

        return count;
    }
}
