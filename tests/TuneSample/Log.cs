namespace TuneSample;

public static class Log
{
    /// <summary>Lines such as <c>/page/17 200 48ms 3021941</c>: the page, status, time and enabled features.</summary>
    public static string[] Invent(int lines)
    {
        var random = new Random(1);
        int[] statuses = [200, 200, 200, 304, 404, 500, 503];
        return [.. Enumerable.Range(0, lines).Select(_ => Line())];

        string Line() =>
            $"/page/{random.Next(300)} {random.GetItems(statuses, 1)[0]} {random.Next(1000)}ms {random.NextInt64()}";
    }
}
