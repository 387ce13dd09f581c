namespace Pairs.HR9001.Weekdays.Before;

[Pair("A loop over `Enum.GetValues(typeof(DayOfWeek))`")]
internal sealed class Workload
{
    private readonly int mask = 0b0111110;

    public int Run() => Week.CountDays(mask);
}

internal static class Week
{
    public static int CountDays(int mask)
    {
        int count = 0;
        foreach (DayOfWeek day in Enum.GetValues(typeof(DayOfWeek)))
        {
            count += (mask >> (int)day) & 1;
        }

        return count;
    }
}
