namespace Pairs.HR3006.Prefix.After;

[Pair("`StartsWith`", Target = 5.1, Example = true)]
internal sealed class Workload
{
    private readonly string url = "https://" + Inputs.Text(20);

    public bool Run() => Urls.IsSecure(url);
}

internal static class Urls
{
    public static bool IsSecure(string url) => url.StartsWith("https://", StringComparison.Ordinal);
}
