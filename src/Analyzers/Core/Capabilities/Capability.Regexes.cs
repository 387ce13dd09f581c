namespace Headroom.Analyzers.Core;

internal sealed partial class Capability
{
    public static readonly Capability GeneratedRegex =
        Api("System.Text.RegularExpressions.GeneratedRegexAttribute", null, core: 7)
            .And(Syntax(LanguageVersion.CSharp11));

    public static readonly Capability RegexCount = Api("System.Text.RegularExpressions.Regex", "Count", core: 7);

    public static readonly Capability EnumerateMatches = RegexCount.And(Syntax(LanguageVersion.CSharp8));

    /// <summary>Case tables that do not depend on the operating system, which came with <c>Count</c>.</summary>
    public static readonly Capability RegexCaseTables = RegexCount;

    /// <summary>The overloads of <c>Contains</c>, <c>Split</c> and the like for one character or one string.</summary>
    public static readonly Capability PlainTextSearch =
        Api("System.String", "Contains", core: 2.1, standard: 2.1, overload: method => method.Parameters.Length == 2);

    public static readonly Capability SubstringCount =
        Api("System.MemoryExtensions", "Count", core: 8).And(Syntax(LanguageVersion.CSharp7_3));
}
