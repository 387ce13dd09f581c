using System.Text;

namespace Pairs.HR3008.Lines.After;

[Pair("Join words of 8 letters", Sizes = [1, 8, 12, 200], Target = 8)]
internal sealed class Workload(int size)
{
    private readonly string[] words = Inputs.Words(size);

    public string Run() => Report.List(words);
}

internal static class Report
{
    public static string List(string[] names)
    {
        var list = new StringBuilder();
        foreach (string name in names)
        {
            list.Append(name).Append(';');
        }

        return list.ToString();
    }
}
