namespace Pairs.HR3001.Branches.After;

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
        var link = "<https://" + host;
        if (path != null)
        {
            link += "/" + path;
        }

        if (query != null)
        {
            link += "?" + query;
        }

        if (fragment != null)
        {
            link += "#" + fragment;
        }

        return link + ">";
    }
}
