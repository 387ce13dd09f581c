using System.Text.RegularExpressions;

namespace Headroom.Tool.Workloads;

/// <summary>Splits a command into words at spaces outside quotes. Nothing is expanded, as no shell sees it.</summary>
internal static partial class CommandLine
{
    public static string[] Words(string text) =>
        [.. Word().Matches(text).Select(word => string.Concat(word.Groups["part"].Captures))];

    /// <param name="option">The option that the user gave the command with.</param>
    public static string[] Parse(string text, string option)
    {
        if (Word().Matches(text).FirstOrDefault(word => ShellSign().IsMatch(word.Value)) is { } sign)
        {
            throw new UserException($"{option} uses no shell, so '{sign}' would not work. Put it in a script.");
        }

        return Words(text) is [not "", ..] words && Word().Replace(text, "").Trim() == ""
            ? words
            : throw new UserException($"{option} needs a command, with each quote closed.");
    }

    [GeneratedRegex("""("(?<part>[^"]*)"|'(?<part>[^']*)'|(?<part>[^\s"']+))+""")]
    private static partial Regex Word();

    [GeneratedRegex(@"^(&&?|\|\|?|;|<|\d?>.*)$")]
    private static partial Regex ShellSign();
}
