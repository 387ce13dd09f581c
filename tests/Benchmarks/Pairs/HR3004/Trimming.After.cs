namespace Pairs.HR3004.Trimming.After;

[Pair("`Trim` with two characters")]
internal sealed class Workload
{
    private readonly string cell = Inputs.Text(12);

    public string Run() => Fields.Clean(cell);
}

internal static class Fields
{
    private static readonly char[] SpaceOrQuote = { ' ', '"' };

    public static string Clean(string value) => value.Trim(SpaceOrQuote);
}
