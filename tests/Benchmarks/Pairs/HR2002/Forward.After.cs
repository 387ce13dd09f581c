namespace Pairs.HR2002.Forward.After;

[Pair("A lambda that only forwards, called 8 times")]
internal sealed class Workload
{
    private readonly List<int> sizes = [.. Enumerable.Range(0, 8)];

    public int Run() => Sizes.FirstAbove(sizes, 6);
}

internal static class Sizes
{
    public static int FirstAbove(List<int> sizes, int most)
    {
        var limit = new Limit(most);
        return sizes.FindIndex(limit.IsExceededBy);
    }
}

internal sealed class Limit(int most)
{
    public bool IsExceededBy(int size) => size > most;
}
