namespace Pairs.HR3009.Second.Before;

[Pair("The second piece", Sizes = [3, 4, 8], Target = 1.5)]
internal sealed class Workload(int size)
{
    private readonly string line = string.Join(',', Inputs.Words(size));

    public string Run() => Records.Name(line);
}

internal static class Records
{
    public static string Name(string line) => line.Split(',')[1];
}
