namespace Pairs.HR3001.FewStrings.After;

[Pair("Three strings", Target = 5.0, Example = true)]
internal sealed class Workload
{
    private readonly string[] words = Inputs.Words(4);

    public string Run() => Names.Full(words[0], words[1]);
}

internal static class Names
{
    public static string Full(string first, string last)
    {
        return last + ", " + first;
    }
}
