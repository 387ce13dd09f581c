namespace Pairs.HR3009.Count.Before;

[Pair("The number of pieces", Sizes = [1, 8], Target = 4)]
internal sealed class Workload(int size)
{
    private readonly string line = string.Join(',', Inputs.Words(size));

    public int Run() => Records.Columns(line);
}

internal static class Records
{
    public static int Columns(string line) => line.Split(',').Length;
}
