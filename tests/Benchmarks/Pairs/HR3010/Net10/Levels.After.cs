using System.Buffers;

namespace Pairs.HR3010.Levels.After;

[Pair("Four strings, none found", Sizes = [12, 40, 1000], Target = 1.5)]
internal sealed class Workload(int size)
{
    private readonly string line = Inputs.Text(size);

    public bool Run() => Logs.IsAlarming(line);
}

internal static class Logs
{
    private static readonly SearchValues<string> LineKeywords = SearchValues.Create(
        ["error", "fatal", "panic", "denied"],
        StringComparison.Ordinal);

    public static bool IsAlarming(string line) =>
        line.AsSpan(0, line.Length).ContainsAny(LineKeywords);
}
