namespace Pairs.HR6003.Words.After;

[Pair("`Split` into words", Sizes = [2, 20], Target = 2)]
internal sealed class Workload(int size)
{
    private readonly string text = string.Join(' ', Inputs.Words(size));

    public string[] Run() => Sentence.Words(text);
}

internal static class Sentence
{
    public static string[] Words(string text) => text.Trim().Split(default(char[]), StringSplitOptions.RemoveEmptyEntries);
}
