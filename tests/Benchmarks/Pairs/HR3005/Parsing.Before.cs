namespace Pairs.HR3005.Parsing.Before;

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
        return int.Parse(size.Substring(0, cross)) * int.Parse(size.Substring(cross + 1));
    }
}
