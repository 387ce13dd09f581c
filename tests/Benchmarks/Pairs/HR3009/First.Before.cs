namespace Pairs.HR3009.First.Before;

[Pair("The first piece", Sizes = [1, 8], Target = 4, Example = true)]
internal sealed class Workload(int size)
{
    private readonly string line = string.Join(',', Inputs.Words(size));

    public string Run() => Records.Key(line);
}

internal static class Records
{
    public static string Key(string line) => line.Split(',')[0];
}
