namespace Pairs.HR9001.Days.Before;

[Pair("An array of 12 numbers, indexed once, 100 times")]
internal sealed class Workload
{
    private readonly int[] months = Inputs.Ints(100, max: 12);

    public int Run()
    {
        int sum = 0;
        foreach (int month in months)
        {
            sum += Months.DaysIn(month);
        }

        return sum;
    }
}

internal static class Months
{
    public static int DaysIn(int month)
    {
        int[] days = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        return days[month];
    }
}
