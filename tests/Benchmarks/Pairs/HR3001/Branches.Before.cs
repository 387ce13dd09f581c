using System.Text;

namespace Pairs.HR3001.Branches.Before;

[Pair("Nine parts in five steps, with three `if`s that all hold")]
internal sealed class Workload
{
    private readonly string[] words = Inputs.Words(4);

    public string Run() => Links.Format(words[0], words[1], words[2], words[3]);
}

internal static class Links
{
    public static string Format(string host, string? path, string? query, string? fragment)
    {
        var link = new StringBuilder();
        link.Append("<https://").Append(host);
        if (path != null)
        {
            link.Append('/').Append(path);
        }

        if (query != null)
        {
            link.Append('?').Append(query);
        }

        if (fragment != null)
        {
            link.Append('#').Append(fragment);
        }

        link.Append('>');
        return link.ToString();
    }
}
