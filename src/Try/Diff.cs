namespace Headroom.Try;

/// <summary>Compares two short files line by line.</summary>
internal static class Diff
{
    private const int Context = 2;

    /// <summary>The lines that differ, marked with <c>-</c> and <c>+</c>, and the lines around them.</summary>
    public static IEnumerable<string> Of(string[] before, string[] after)
    {
        var lines = Align(before, after).ToList();
        bool IsNearChange(int index) => index >= 0 && lines.Take(index + Context + 1).Skip(index - Context).Any(line => line[0] != ' ');
        return lines.Select((line, index) => IsNearChange(index) ? line.TrimEnd() : IsNearChange(index - 1) ? "  ..." : null).OfType<string>();
    }

    private static IEnumerable<string> Align(string[] before, string[] after)
    {
        // common[i][j] is how many lines before[i..] and after[j..] can share.
        int[][] common = [.. Enumerable.Range(0, before.Length + 1).Select(_ => new int[after.Length + 1])];
        for (int i = before.Length - 1; i >= 0; i--)
        {
            for (int j = after.Length - 1; j >= 0; j--)
            {
                common[i][j] = before[i] == after[j] ? common[i + 1][j + 1] + 1 : Math.Max(common[i + 1][j], common[i][j + 1]);
            }
        }

        for (int i = 0, j = 0; i < before.Length || j < after.Length;)
        {
            if (i < before.Length && j < after.Length && before[i] == after[j])
            {
                i++;
                yield return "  " + after[j++];
            }
            else
            {
                yield return j == after.Length || (i < before.Length && common[i + 1][j] >= common[i][j + 1]) ? "- " + before[i++] : "+ " + after[j++];
            }
        }
    }
}
