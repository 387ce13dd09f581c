using System.Text.RegularExpressions;

namespace Pairs.HR6001.CompiledField.After;

[Pair("Field with `RegexOptions.Compiled`, once it is built")]
internal sealed class Workload
{
    private readonly string address = "first.last@example.com";

    public bool Run() => Addresses.IsEmail(address);
}

internal static partial class Addresses
{
    private static readonly Regex Email = EmailRegex();

    public static bool IsEmail(string text) => Email.IsMatch(text);

    [GeneratedRegex(@"^[\w.]+@\w+\.[a-z]{2,}$")]
    private static partial Regex EmailRegex();
}
