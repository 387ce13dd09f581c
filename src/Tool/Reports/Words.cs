using System.Text.RegularExpressions;

namespace Headroom.Tool.Reports;

internal static partial class Words
{
    public static string Count(int number, string noun) =>
        number == 1 ? $"1 {noun}" : $"{number} {noun}{(noun.EndsWith('x') ? "es" : "s")}";

    /// <summary>Keeps a path or source text from starting a line of its own, or from steering the terminal.</summary>
    public static string OneLine(string text) => Controls().Replace(text, " ").TrimEnd();

    [GeneratedRegex(@"[\p{Cc}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]+")]
    private static partial Regex Controls();
}
