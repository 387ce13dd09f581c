namespace Pairs.HR3005.Parsing.After;

[Pair("Parse two substrings", Target = 1.4)]
internal sealed class Workload
{
    private readonly string size = string.Join('x', Inputs.Ints(2, 1000, 9999));

    public int Run() => Sizes.Area(size);
}

internal static class Sizes
{
    public static int Area(string size)
    {
        int cross = size.IndexOf('x');
        return int.Parse(size.AsSpan(0, cross)) * int.Parse(size.AsSpan(cross + 1));
    }
}
