namespace Pairs.HR9002.Histogram.Before;

[Pair("Counters of 256 KB", Target = 3.4)]
internal sealed class Workload
{
    private readonly string text = Inputs.Text(100);

    public int Run() => Counts.MostRepeats(text);
}

internal static class Counts
{
    public static int MostRepeats(string text)
    {
        var counts = new int[65536];
        int most = 0;
        foreach (char letter in text)
        {
            most = Math.Max(most, ++counts[letter]);
        }

        return most;
    }
}
