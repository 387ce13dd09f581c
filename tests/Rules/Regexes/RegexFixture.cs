namespace Headroom.Tests.Regexes;

internal static class RegexFixture
{
    private const string Usings = "using System;\nusing System.Collections.Generic;\nusing System.Linq;\nusing System.Text.RegularExpressions;\nusing System.Threading.Tasks;\n\n";

    /// <summary>Members of <c>Fixture</c>, or whole types if that class is among them.</summary>
    public static Fixture Of(string source, bool generates = false) => Usings.Around(source) with { GeneratesRegexes = generates };

    /// <summary>A fixture with more usings than the common ones.</summary>
    public static Fixture Around(this string usings, string source) =>
        new(usings + (source.Contains("class Fixture") ? source + "\n" : new Fixture(source).Text.Split("\n\n", 2)[1]));
}
