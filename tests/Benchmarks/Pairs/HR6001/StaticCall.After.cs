using System.Text.RegularExpressions;

namespace Pairs.HR6001.StaticCall.After;

[Pair("Static call, which caches the interpreted pattern", Target = 2.3)]
internal sealed class Workload
{
    private readonly string address = "first.last@example.com";

    public bool Run() => Addresses.IsEmail(address);
}

internal static partial class Addresses
{
    public static bool IsEmail(string text) => EmailRegex().IsMatch(text);

    [GeneratedRegex(@"^[\w.]+@\w+\.[a-z]{2,}$")]
    private static partial Regex EmailRegex();
}
