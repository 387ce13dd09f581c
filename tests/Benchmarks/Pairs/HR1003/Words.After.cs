using System.Runtime.InteropServices;

namespace Pairs.HR1003.Words.After;

[Pair("Count 1,000 words, 50 of them distinct", Target = 2.0)]
internal sealed class Workload
{
    private readonly string[] words = [.. Enumerable.Range(0, 1000).Select(number => $"word-{number * 7 % 50}")];
    private readonly Dictionary<string, int> counts = [];

    public Dictionary<string, int> Run()
    {
        counts.Clear();
        Frequencies.Count(counts, words);
        return counts;
    }
}

internal static class Frequencies
{
    public static void Count(Dictionary<string, int> counts, string[] words)
    {
        ArgumentNullException.ThrowIfNull(counts);
        foreach (string word in words)
        {
            CollectionsMarshal.GetValueRefOrAddDefault(counts, word, out _)++;
        }
    }
}
