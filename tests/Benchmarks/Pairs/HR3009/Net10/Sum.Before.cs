using System.Globalization;

namespace Pairs.HR3009.Sum.Before;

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
        foreach (string field in line.Split(','))
        {
            total += int.Parse(field, CultureInfo.InvariantCulture);
        }

        return total;
    }
}
