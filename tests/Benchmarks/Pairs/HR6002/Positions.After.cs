using System.Text.RegularExpressions;

namespace Pairs.HR6002.Positions.After;

[Pair("`foreach` over 20 matches", Target = 1.3)]
internal sealed class Workload
{
    private readonly Regex word = new(@"\w+");
    private readonly string text = string.Join(' ', Inputs.Words(20));

    public int Run() => Search.Longest(text, word);
}

internal static class Search
{
    public static int Longest(string text, Regex query)
    {
        ArgumentNullException.ThrowIfNull(text);
        int longest = 0;
        foreach (ValueMatch match in query.EnumerateMatches(text))
        {
            longest = Math.Max(longest, match.Length);
        }

        return longest;
    }
}
