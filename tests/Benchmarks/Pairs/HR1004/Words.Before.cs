namespace Pairs.HR1004.Words.Before;

[Pair("Sort strings", Sizes = [100], Target = 1.03)]
internal sealed class Workload(int size)
{
    private readonly string[] names = Inputs.Words(size);

    public List<string> Run() => Roster.Alphabetical(names);
}

internal static class Roster
{
    public static List<string> Alphabetical(string[] names) => names.OrderBy(name => name).ToList();
}
