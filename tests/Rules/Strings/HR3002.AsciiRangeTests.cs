namespace Headroom.Tests.Strings;

public sealed class AsciiRangeTests() : RuleTests("HR3002")
{
    /// <summary>Runs the test on every character that could tell two sets apart.</summary>
    private static string Everywhere(string test) => $$"""
        static bool Test(char c, bool f) => {{test}};
        public static object F(bool f) => Enumerable.Range(0, f ? 200 : 130).Append(0x131).Append(0xFFFF)
            .Select(c => Test((char)c, f) ? '1' : '0').ToArray();
        """;

    [Theory]
    [InlineData("c >= '0' && c <= '9'", "char.IsAsciiDigit(c)")]
    [InlineData("'z' >= c && 96 < (int)c", "char.IsAsciiLetterLower(c)")]
    [InlineData("!(c >= 'A' && c <= 'Z')", "!char.IsAsciiLetterUpper(c)")]
    [InlineData("(c < 'a' || c > 'z') && (c < 'A' || c > 'Z')", "!char.IsAsciiLetter(c)")]
    [InlineData(
        "(c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_'",
        "char.IsAsciiLetterOrDigit(c) || c == '_'")]
    [InlineData(
        "f && c >= '0' && /* upper end */ c <= '9' && c != '5'",
        "f && char.IsAsciiDigit(c) /* upper end */ && c != '5'")]
    [InlineData("c is >= '0' and <= '9' or >= 'a' and <= 'f' or >= 'A' and <= 'F'", "char.IsAsciiHexDigit(c)")]
    [InlineData("c++ is not (>= '0' and <= '9' or >= 'a' and <= 'f')", "!char.IsAsciiHexDigitLower(c++)")]
    [InlineData(
        "(c >= '0' && c <= '9') || f || (c >= 'a' && c <= 'z')",
        "char.IsAsciiDigit(c) || f || char.IsAsciiLetterLower(c)")]
    [InlineData("(c < '0' || c > '9').Equals(f)", "(!char.IsAsciiDigit(c)).Equals(f)")]
    public Task Names_the_set(string test, string expected) => Fixes(Everywhere(test), $"=> {expected};");

    [Theory]
    [InlineData("c >= '1' && c <= '9'")]
    [InlineData("c > 'a' && c <= 'z'")]
    [InlineData("c >= '0' || c <= '9'")]
    [InlineData("c >= 'A' && c <= 'z'")]
    [InlineData("c >= '0' && f && c <= '9'")]
    [InlineData("c++ >= '0' && c++ <= '9'")]
    [InlineData("c + 1 >= '0' && c + 1 <= '9'")]
    [InlineData("(byte)c >= '0' && (byte)c <= '9'")]
    [InlineData("(char?)c >= '0' && (char?)c <= '9'")]
    [InlineData("(object)c is >= '0' and <= '9'")]
    [InlineData("checked(c >= '0') && c <= '9'")]
    [InlineData("(uint)(c - '0') <= 9")]
    public Task Ignores_other_tests(string test) => Ignores(Everywhere(test));

    [Fact]
    public Task Reads_an_element_once() =>
        Fixes(
            "public static bool F(string s, int i) { return(s[i] >= 'a' && s[i] <= 'z'); }",
            "return char.IsAsciiLetterLower(s[i]);");

    [Fact]
    public Task Asks_about_a_property_that_runs_code() => Suggests(
        "static int at;\nstatic char Next => (char)at++;\npublic static bool F() => Next >= '0' && Next <= '9';",
        "'Next'",
        "char.IsAsciiDigit(Next)");

    [Fact]
    public Task Ignores_a_line_that_an_older_target_shares() =>
        Ignores(new(Everywhere("c >= '0' && c <= '9'")) { Frameworks = ["net10.0", "netstandard2.0"] });

    [Fact]
    public Task Ignores_bounds_that_would_be_left_unused() =>
        Ignores("public static bool F(char c) { const char First = 'a'; return c >= First && c <= 'z'; }");
}
