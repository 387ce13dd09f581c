namespace Pairs.HR3006.Casing.After;

[Pair("`ToLower() ==`", Target = 7.8)]
internal sealed class Workload
{
    private readonly string header = string.Concat("Content", "-Type");

    public bool Run() => Headers.IsContentType(header);
}

internal static class Headers
{
    public static bool IsContentType(string name) => name.Equals("content-type", StringComparison.OrdinalIgnoreCase);
}
