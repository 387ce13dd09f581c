namespace Pairs.HR8001.Collect.After;

[Pair("Filter a list into a new one", Sizes = [4, 100, 10000])]
internal sealed class Workload(int size)
{
    private readonly List<string> names = [.. Inputs.Words(size)];

    public List<string> Run() => Roster.From(names, 'f');
}

internal static class Roster
{
    public static List<string> From(List<string> names, char letter)
    {
        ArgumentNullException.ThrowIfNull(names);
        var result = new List<string>();
        foreach (var name in names)
        {
            if (name[0] >= letter)
            {
                result.Add(name);
            }
        }

        return result;
    }
}
