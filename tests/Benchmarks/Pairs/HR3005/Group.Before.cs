using System.Globalization;
using System.Text.RegularExpressions;

namespace Pairs.HR3005.Group.Before;

[Pair("Parse the `Value` of a group", Target = 1.2)]
internal sealed class Workload
{
    private readonly Match match = Regex.Match("took 1204 ms", @"(\d+) ms");

    public int Run() => Timings.Milliseconds(match);
}

internal static class Timings
{
    public static int Milliseconds(Match match) => int.Parse(match.Groups[1].Value, CultureInfo.InvariantCulture);
}
