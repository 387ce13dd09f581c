namespace Pairs.HR1013.Keywords.Before;

[Pair("100 pieces of a text, of which this many are not found", Sizes = [0, 25, 50, 95], Target = 1)]
internal sealed class Workload(int size)
{
    private readonly string text = string.Concat(Enumerable.Range(0, 100).Select(n => n < size ? "text" : "else"));
    private readonly List<string> found = new(100);

    public List<string> Run()
    {
        found.Clear();
        Scanner.FindKeywords(text, found);
        return found;
    }
}

internal static class Scanner
{
    private static readonly Dictionary<string, int> Keywords = new() { ["else"] = 1, ["case"] = 2 };

    public static void FindKeywords(string text, List<string> found)
    {
        for (int i = 0; i + 4 <= text.Length; i += 4)
        {
            var word = text.Substring(i, 4);
            if (Keywords.ContainsKey(word))
            {
                found.Add(word);
            }
        }
    }
}
