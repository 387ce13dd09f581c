namespace Pairs.HR8004.Sets.After;

[Pair("`Except` of two sets of words", Sizes = [4, 1000], Example = true, Target = 1.2)]
internal sealed class Workload(int size)
{
    private readonly string[] words = Inputs.Words(size);
    private readonly string[] known = [.. Inputs.Words(size / 2), .. Inputs.Words(size / 2, seed: 2)];

    public List<string> Run() => Spelling.Unknown(words, known);
}

internal static class Spelling
{
    public static List<string> Unknown(string[] text, string[] dictionary)
    {
        var words = new HashSet<string>(text);
        var known = new HashSet<string>(dictionary);
        return words.Where(word => !known.Contains(word)).ToList();
    }
}
