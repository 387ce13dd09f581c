namespace Pairs.HR3004.FewChars.After;

[Pair("`IndexOfAny` with two characters", Target = 2.2, Example = true)]
internal sealed class Workload
{
    private readonly string url = Inputs.Text(30) + "#top";

    public int Run() => Urls.EndOfPath(url);
}

internal static class Urls
{
    private static readonly char[] QuestionMarkOrHash = { '?', '#' };

    public static int EndOfPath(string url) => url.IndexOfAny(QuestionMarkOrHash);
}
