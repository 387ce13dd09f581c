using System.Text.RegularExpressions;

namespace Pairs.HR6002.Counting.Before;

[Pair("`Matches().Count`, 20 matches", Target = 1.3)]
internal sealed class Workload
{
    private readonly Regex word = new(@"\w+");
    private readonly string text = string.Join(' ', Inputs.Words(20));

    public int Run() => Search.Hits(text, word);
}

internal static class Search
{
    public static int Hits(string text, Regex query) => query.Matches(text).Count;
}
