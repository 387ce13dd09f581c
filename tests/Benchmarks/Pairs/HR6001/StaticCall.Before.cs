using System.Text.RegularExpressions;

namespace Pairs.HR6001.StaticCall.Before;

[Pair("Static call, which caches the interpreted pattern", Target = 2.3)]
internal sealed class Workload
{
    private readonly string address = "first.last@example.com";

    public bool Run() => Addresses.IsEmail(address);
}

internal static class Addresses
{
    public static bool IsEmail(string text) => Regex.IsMatch(text, @"^[\w.]+@\w+\.[a-z]{2,}$");
}
