namespace Pairs.HR6003.Search.After;

[Pair("`IsMatch` on a line of a log", Target = 7.9, Example = true)]
internal sealed class Workload
{
    private readonly string line = "12:04:31 worker 7 [error] connection reset";

    public bool Run() => Log.IsError(line);
}

internal static class Log
{
    public static bool IsError(string? line) => line is not null && line.Contains("[error]");
}
