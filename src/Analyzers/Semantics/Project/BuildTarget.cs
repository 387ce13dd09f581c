namespace Headroom.Analyzers.Semantics;

/// <summary>A target framework, and a language version with which it is compiled.</summary>
internal readonly record struct BuildTarget(Framework Framework, LanguageVersion Language)
{
    private static readonly char[] Comma = [','];

    /// <summary>Reads a list such as <c>net10.0,netstandard2.0/12.0</c>, where a version is optional.</summary>
    public static BuildTarget[] ParseAll(string? list) =>
        [.. (list ?? "").Split(Comma, StringSplitOptions.RemoveEmptyEntries).Select(Parse).Distinct()];

    public bool Has(Capability capability) => capability.IsOn(Framework) && Language >= capability.Language;

    private static BuildTarget Parse(string entry)
    {
        string[] parts = entry.Split('/');
        var framework = Framework.Parse(parts[0]);
        return parts.Length > 1 && LanguageVersionFacts.TryParse(parts[1], out var language)
            ? new(framework, language.MapSpecifiedToEffectiveVersion())
            : new(framework, framework.DefaultLanguage);
    }
}
