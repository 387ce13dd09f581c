using System.Collections.Concurrent;
using System.Reflection;

namespace Pairs.HR2006.Method.After;

[Pair("Look a method up on an object's type")]
internal sealed class Workload
{
    private readonly object text = "text";

    public bool Run() => Members.Has(text, "Trim");
}

internal static class Members
{
    private static readonly ConcurrentDictionary<(Type, string), MethodInfo?> MethodCache = new();

    public static bool Has(object value, string name) =>
        MethodCache.GetOrAdd((value.GetType(), name), key => key.Item1.GetMethod(key.Item2, Type.EmptyTypes)) != null;
}
