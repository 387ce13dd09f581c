namespace Pairs.HR3004.Trimming.Before;

[Pair("`Trim` with two characters")]
internal sealed class Workload
{
    private readonly string cell = Inputs.Text(12);

    public string Run() => Fields.Clean(cell);
}

internal static class Fields
{
    public static string Clean(string value) => value.Trim(new[] { ' ', '"' });
}
