namespace Pairs.HR3001.Number.After;

[Pair("Strings and a number", Target = 2.1)]
internal sealed class Workload
{
    private readonly string[] words = Inputs.Words(4);
    private readonly int line = Inputs.Ints(1)[0];

    public string Run() => Places.Describe(words[0], line, words[1]);
}

internal static class Places
{
    public static string Describe(string file, int line, string message) =>
        $"{file}({line}): {message}";
}
