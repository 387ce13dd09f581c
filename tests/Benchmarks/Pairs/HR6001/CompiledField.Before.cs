using System.Text.RegularExpressions;

namespace Pairs.HR6001.CompiledField.Before;

[Pair("Field with `RegexOptions.Compiled`, once it is built")]
internal sealed class Workload
{
    private readonly string address = "first.last@example.com";

    public bool Run() => Addresses.IsEmail(address);
}

internal static class Addresses
{
    private static readonly Regex Email = new(@"^[\w.]+@\w+\.[a-z]{2,}$", RegexOptions.Compiled);

    public static bool IsEmail(string text) => Email.IsMatch(text);
}
