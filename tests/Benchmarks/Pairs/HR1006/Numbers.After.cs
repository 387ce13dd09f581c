namespace Pairs.HR1006.Numbers.After;

[Pair("Search as many `int`s as the list holds", Sizes = [30, 200, 1000])]
internal sealed class Workload(int size)
{
    private readonly int[] ids = Inputs.Ints(size, seed: 2);
    private readonly List<int> known = [.. Inputs.Ints(size)];

    public int Run()
    {
        int count = 0;
        var knownSet = known == null ? null : new HashSet<int>(known);
        foreach (int id in ids)
        {
            count += knownSet!.Contains(id) ? 1 : 0;
        }

        return count;
    }
}
