using System.Text.RegularExpressions;

namespace Pairs.HR6001.PerCall.After;

[Pair("`new Regex` in every call", Target = 17, Example = true)]
internal sealed class Workload
{
    private readonly string line = "shipped as order AB-20417 on Monday";

    public bool Run() => Orders.HasOrderNumber(line);
}

internal static partial class Orders
{
    public static bool HasOrderNumber(string line) => OrderNumberRegex().IsMatch(line);

    [GeneratedRegex(@"\b[A-Z]{2}-\d{5}\b")]
    private static partial Regex OrderNumberRegex();
}
