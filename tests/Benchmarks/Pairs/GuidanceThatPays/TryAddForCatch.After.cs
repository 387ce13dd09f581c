using System.Runtime.CompilerServices;

namespace Pairs.GuidanceThatPays.TryAddForCatch.After;

internal sealed class Workload
{
    private readonly ConditionalWeakTable<string, object> seen = new() { { "key", "value" } };

    public bool Run() => seen.TryAdd("key", "other");
}
