namespace Pairs.HR3010.Levels.Before;

[Pair("Four strings, none found", Sizes = [12, 40, 1000], Target = 1.5)]
internal sealed class Workload(int size)
{
    private readonly string line = Inputs.Text(size);

    public bool Run() => Logs.IsAlarming(line);
}

internal static class Logs
{
    public static bool IsAlarming(string line) =>
        line.Contains("error") || line.Contains("fatal") || line.Contains("panic") || line.Contains("denied");
}
