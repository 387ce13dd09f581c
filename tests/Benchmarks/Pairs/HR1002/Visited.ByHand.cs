namespace Pairs.HR1002.Visited.ByHand;

internal sealed class Workload
{
    private readonly string[] links =
        [.. Enumerable.Range(0, 100).Select(number => $"https://example.org/pages/{number}")];
    private readonly HashSet<string> visited = [];

    public int Run()
    {
        visited.Clear();
        return Crawler.CountNew(visited, links);
    }
}

internal static class Crawler
{
    public static int CountNew(HashSet<string> visited, string[] links)
    {
        int count = 0;
        foreach (string link in links)
        {
            if (visited.Add(link))
            {
                count++;
            }
        }

        return count;
    }
}
