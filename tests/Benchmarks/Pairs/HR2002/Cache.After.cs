using System.Collections.Concurrent;

namespace Pairs.HR2002.Cache.After;

[Pair("`GetOrAdd` of a key that is present", Target = 2.1, Example = true)]
internal sealed class Workload
{
    private readonly ConcurrentDictionary<int, string> cache = new();

    public string Run() => Labels.For(cache, 7, "item-");
}

internal static class Labels
{
    public static string For(ConcurrentDictionary<int, string> cache, int id, string prefix) =>
        cache.GetOrAdd(id, static (key, prefix) => prefix + key, prefix);
}
