using System.Text.RegularExpressions;

namespace Pairs.HR6002.Success.Before;

[Pair("`Match().Success`", Target = 1.3, Example = true)]
internal sealed class Workload
{
    private readonly Regex filter = new(@"\d+");
    private readonly string line = "retry 3 of 5";

    public bool Run() => Log.Passes(line, filter);
}

internal static class Log
{
    public static bool Passes(string line, Regex filter) => filter.Match(line).Success;
}
