namespace Headroom.Analyzers.Analysis;

internal sealed partial class Capability
{
    public static readonly Capability GeneratedRegex = Api("System.Text.RegularExpressions.GeneratedRegexAttribute", null, core: 7).And(Syntax(LanguageVersion.CSharp11));

    /// <summary>Also <c>EnumerateMatches</c>, and the case tables that no longer depend on the operating system.</summary>
    public static readonly Capability RegexCount = Api("System.Text.RegularExpressions.Regex", "Count", core: 7);

    /// <summary>Also the overloads of <c>StartsWith</c>, <c>EndsWith</c> and <c>Split</c> for one character or one string.</summary>
    public static readonly Capability PlainTextSearch = Api("System.String", "Contains", core: 2.1, standard: 2.1, overload: method => method.Parameters.Length == 2);

    public static readonly Capability SubstringCount = Api("System.MemoryExtensions", "Count", core: 8).And(Syntax(LanguageVersion.CSharp7_3));
}
