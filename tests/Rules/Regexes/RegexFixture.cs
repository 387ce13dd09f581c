namespace Headroom.Tests.Regexes;

internal static class RegexFixture
{
    private static readonly FixtureUsings Usings = new(
        "System",
        "System.Collections.Generic",
        "System.Linq",
        "System.Text.RegularExpressions",
        "System.Threading.Tasks");

    public static Fixture Of(string source) => Usings.Around(source);

    public static Fixture WithGenerator(string source) => Of(source) with { GeneratesRegexes = true };
}
