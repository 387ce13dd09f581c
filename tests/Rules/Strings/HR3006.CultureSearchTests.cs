namespace Headroom.Tests.Strings;

public sealed class CultureSearchTests() : RuleTests("HR3006")
{
    private static string Method(string value) => $"public static object F(string s, string t) => {value};";

    [Theory]
    [InlineData("s.StartsWith(t)", "s.StartsWith(t, StringComparison.Ordinal)")]
    [InlineData("s?.EndsWith(value: \"a\")", "s?.EndsWith(value: \"a\", comparisonType: StringComparison.Ordinal)")]
    [InlineData("s.LastIndexOf(\"a\", 3, 2)", "s.LastIndexOf(\"a\", 3, 2, StringComparison.Ordinal)")]
    [InlineData("string.Compare(s, t, true) == 0", "string.Compare(s, t, StringComparison.OrdinalIgnoreCase) == 0")]
    public Task Offers_the_ordinal_overload(string value, string expected) =>
        Suggests(Method(value), "the culture", expected);

    [Theory]
    [InlineData("s.ToLower() == t.ToLowerInvariant()", "s.Equals(t, StringComparison.OrdinalIgnoreCase)")]
    [InlineData("\"A\" != s.Trim().ToUpper()", "!string.Equals(\"A\", s.Trim(), StringComparison.OrdinalIgnoreCase)")]
    [InlineData("s?.ToLower() == \"a\"", "string.Equals(s, \"a\", StringComparison.OrdinalIgnoreCase)")]
    [InlineData("s.ToLower().Contains(t.ToLower())", "s.Contains(t, StringComparison.OrdinalIgnoreCase)")]
    [InlineData("s?.ToUpper().StartsWith(\"A\")", "s?.StartsWith(\"A\", StringComparison.OrdinalIgnoreCase)")]
    [InlineData("string.Equals(s.ToLower(), t.ToLower())", "string.Equals(s, t, StringComparison.OrdinalIgnoreCase)")]
    public Task Offers_to_ignore_case(string value, string expected) =>
        Suggests(Method(value), "change case", expected);

    [Fact]
    public Task Offers_the_invariant_case_of_a_character() => Suggests(
        Method("(char.ToUpper(s[0]), char.ToLower(t[0]), char.ToLower(s[1], null))"),
        "in these 2 places",
        "(char.ToUpperInvariant(s[0]), char.ToLowerInvariant(t[0]), char.ToLower(s[1], null))");

    [Fact]
    public Task Ignores_what_is_ordinal_or_deliberate() => Ignores(Method("""
        (s.StartsWith('a'), s.IndexOf('a', 1), s.Contains(t), s.Equals(t), s == t, s.StartsWith(t, true, null),
            s.EndsWith(t, StringComparison.CurrentCulture), string.Compare(s, t) < 0,
            s.ToLower() == "A", s.ToLower() == t.ToUpper(), s.ToLower() == null, s.ToLower(null) == t)
        """));

    [Fact]
    public Task Ignores_a_question_about_case() => Ignores(Method("""
        (s.ToLower() == s, s.Equals(s.ToUpper()), s.Trim().ToUpperInvariant() != s.Trim(), s.ToLower().Contains(t))
        """));

    [Fact]
    public Task Asks_once_about_like_comparisons_in_a_member() => Suggests(
        Method("s.StartsWith(\"a\") || s.EndsWith(t.Substring(t.IndexOf(\"b\"))) || s.ToLower() == \"c\""),
        "Ordinal in these 3 places",
        "s.StartsWith(\"a\", StringComparison.Ordinal)",
        "t.IndexOf(\"b\", StringComparison.Ordinal)), StringComparison.Ordinal) || s.ToLower()");
}
