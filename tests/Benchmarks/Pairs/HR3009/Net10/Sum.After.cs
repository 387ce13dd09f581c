using System.Globalization;

namespace Pairs.HR3009.Sum.After;

[Pair("Parse each piece", Sizes = [1, 8, 100], Target = 1.2)]
internal sealed class Workload(int size)
{
    private readonly string line = string.Join(',', Inputs.Ints(size));

    public long Run() => Records.Total(line);
}

internal static class Records
{
    public static long Total(string line)
    {
        long total = 0;
        foreach (var range in line.AsSpan(0, line.Length).Split(','))
        {
            var field = line.AsSpan(range);
            total += int.Parse(field, CultureInfo.InvariantCulture);
        }

        return total;
    }
}
