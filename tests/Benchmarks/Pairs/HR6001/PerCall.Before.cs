using System.Text.RegularExpressions;

namespace Pairs.HR6001.PerCall.Before;

[Pair("`new Regex` in every call", Target = 17, Example = true)]
internal sealed class Workload
{
    private readonly string line = "shipped as order AB-20417 on Monday";

    public bool Run() => Orders.HasOrderNumber(line);
}

internal static class Orders
{
    public static bool HasOrderNumber(string line) => new Regex(@"\b[A-Z]{2}-\d{5}\b").IsMatch(line);
}
