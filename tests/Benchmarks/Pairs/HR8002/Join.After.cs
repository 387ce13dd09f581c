namespace Pairs.HR8002.Join.After;

[Pair("Join a filtered list", Sizes = [4, 1000])]
internal sealed class Workload(int size)
{
    private readonly List<string> tags = [.. Inputs.Words(size)];

    public string Run() => Tags.Line(tags);
}

internal static class Tags
{
    public static string Line(List<string> tags) => string.Join(", ", tags.Where(tag => tag.Length > 0));
}
