namespace Pairs.HR6003.Substitute.After;

[Pair("`Replace` in 20 lines")]
internal sealed class Workload
{
    private readonly string text = string.Join("\r\n", Inputs.Words(20, length: 40));

    public string Run() => Lines.Normalize(text);
}

internal static class Lines
{
    public static string Normalize(string text) => (text ?? throw new ArgumentNullException(nameof(text))).Replace("\r\n", "\n");
}
