namespace Pairs.HR9002.Small.Before;

[Pair("Counters of 32 KB")]
internal sealed class Workload
{
    private readonly string text = Inputs.Text(100);

    public int Run() => Counts.MostRepeats(text);
}

internal static class Counts
{
    public static int MostRepeats(string text)
    {
        var counts = new int[8192];
        int most = 0;
        foreach (char letter in text)
        {
            most = Math.Max(most, ++counts[letter]);
        }

        return most;
    }
}
