namespace Pairs.HR1006.Numbers.Before;

[Pair("Search as many `int`s as the list holds", Sizes = [30, 200, 1000])]
internal sealed class Workload(int size)
{
    private readonly int[] ids = Inputs.Ints(size, seed: 2);
    private readonly List<int> known = [.. Inputs.Ints(size)];

    public int Run()
    {
        int count = 0;
        foreach (int id in ids)
        {
            count += known.Contains(id) ? 1 : 0;
        }

        return count;
    }
}
