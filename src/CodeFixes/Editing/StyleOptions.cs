using Microsoft.CodeAnalysis.Diagnostics;

namespace Headroom.CodeFixes.Editing;

internal static class StyleOptions
{
    /// <summary>The value of an option such as <c>true:warning</c> without its severity, or null.</summary>
    public static string? StyleOption(this AnalyzerConfigOptions config, string key)
    {
        string? value = config.TryGetValue(key, out string? text) ? text.Split(':')[0].Trim().ToLowerInvariant() : null;
        return value is "" or "unset" ? null : value;
    }
}
