namespace Pairs.GuidanceThatPays.ExactArrayType.Before;

[Pair("`GetType() == typeof(int[])` for `is int[]`, on 100 lists and arrays")]
internal sealed class Workload
{
    private readonly IEnumerable<int>[] sources =
        Inputs.Many<IEnumerable<int>>(100, random => random.Next(4) == 0 ? new int[1] : new List<int>());

    public int Run()
    {
        int arrays = 0;
        foreach (IEnumerable<int> source in sources)
        {
            if (source is int[])
                arrays++;
        }

        return arrays;
    }
}
