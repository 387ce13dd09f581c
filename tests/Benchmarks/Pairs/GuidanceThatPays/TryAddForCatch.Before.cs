using System.Runtime.CompilerServices;

namespace Pairs.GuidanceThatPays.TryAddForCatch.Before;

[Pair("`TryAdd` for `Add` and a `catch`, when the key is there")]
internal sealed class Workload
{
    private readonly ConditionalWeakTable<string, object> seen = new() { { "key", "value" } };

    public bool Run()
    {
        try
        {
            seen.Add("key", "other");
            return true;
        }
        catch (ArgumentException)
        {
            return false;
        }
    }
}
