namespace Pairs.HR2004.Scores.After;

[Pair("Find a method and call it for each `int`", Sizes = [10, 100, 1000], Target = 7.0)]
internal sealed class Workload(int size)
{
    private readonly int[] points = Inputs.Ints(size);

    public int Run() => Scoring.Total(points);
}

internal static class Scoring
{
    public static int Weigh(int points) => points / 3;

    public static int Total(int[] points)
    {
        var method = typeof(Scoring).GetMethod(nameof(Weigh))!;
        int total = 0;
        var weigh = method.CreateDelegate<Func<int, int>>();
        foreach (int point in points)
        {
            total += weigh(point);
        }

        return total;
    }
}
