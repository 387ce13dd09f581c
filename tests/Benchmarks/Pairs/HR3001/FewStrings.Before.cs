using System.Text;

namespace Pairs.HR3001.FewStrings.Before;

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
        var builder = new StringBuilder();
        builder.Append(last);
        builder.Append(", ");
        builder.Append(first);
        return builder.ToString();
    }
}
