namespace Pairs.HR1011.Headers.After;

[Pair("Look up the start of a line", Target = 1.5)]
internal sealed class Workload
{
    private readonly string line = "Content-Length: 12";

    public int Run() => Headers.Identify(line);
}

internal static class Headers
{
    private static readonly Dictionary<string, int> Ids = new() { ["Host"] = 1, ["Content-Length"] = 2 };

    public static int Identify(string line)
    {
        int colon = line.IndexOf(':');
        return Ids.GetAlternateLookup<ReadOnlySpan<char>>().TryGetValue(line.AsSpan(0, colon), out int id) ? id : -1;
    }
}
