namespace Headroom.CodeFixes.Editing;

internal static class Dictionaries
{
    public static TValue GetOrAdd<TKey, TValue>(this Dictionary<TKey, TValue> known, TKey key, Func<TValue> create) =>
        known.TryGetValue(key, out var value) ? value : known[key] = create();
}
