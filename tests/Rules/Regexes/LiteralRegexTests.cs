using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Regexes;

public sealed class LiteralRegexTests() : RuleTests("HR6003")
{
    [Fact]
    public Task Searches_for_plain_text() => Fixes(
        RegexFixture.Of("""
            const string Verb = "GET";
            public static object A(string s) => (Regex.IsMatch(s, @"\{0}"), Regex.IsMatch(s + "b", "a"), Regex.IsMatch(s, @"x\ny", RegexOptions.Compiled), Regex.IsMatch(s, Verb));
            public static object B(string s) => (Regex.IsMatch(s, "^ab"), Regex.IsMatch(s, @"b\z"), Regex.IsMatch(s, @"\Aab\z"), Regex.IsMatch(s, "^get", RegexOptions.IgnoreCase));
            public static object C(string s) => (Regex.Match(s, "ab").Success, Regex.Matches(s, "ab").Count == 0, new Regex("[,]5").IsMatch(s), Regex.Matches(s + "", "aa").Count);
            public static object D(string s) => (Regex.Replace(Regex.Replace(s, "aa", "b"), "B", "", RegexOptions.IgnoreCase), Regex.Split(s, ","), Regex.Split(s, "aa"));
            public static bool E(string s, string word) => Regex.IsMatch(s, Regex.Escape(word));
            public static bool F(string s)
            {
                const string Pattern = @"\-7";
                var negative = new Regex(Pattern);
                return negative.IsMatch(s);
            }
            """),
        "(s.Contains(\"{0}\"), (s + \"b\").Contains('a'), s.Contains(\"x\\ny\"), s.Contains(Verb))",
        "(s.StartsWith(\"ab\", StringComparison.Ordinal), s.EndsWith('b'), s.Equals(\"ab\", StringComparison.Ordinal), s.StartsWith(\"get\", StringComparison.OrdinalIgnoreCase))",
        "(s.Contains(\"ab\"), !s.Contains(\"ab\"), s.Contains(\",5\"), (s + \"\").AsSpan().Count(\"aa\"))",
        "(s.Replace(\"aa\", \"b\").Replace(\"B\", \"\", StringComparison.OrdinalIgnoreCase), s.Split(','), s.Split(\"aa\"))",
        "s.Contains(word)",
        "{\nreturn s.Contains(\"-7\");");

    [Fact]
    public Task Ignores_what_is_more_than_plain_text() => Ignores(RegexFixture.Of("""
        const string Named = @"a\.b";
        public static object F(string s, string other) => new object[]
        {
            Regex.IsMatch(s, "a$"), Regex.IsMatch(s, "a.b"), Regex.IsMatch(s, @"\bab"), Regex.IsMatch(s, @"a\"), Regex.IsMatch(s, ""), Regex.IsMatch(s, Named),
            Regex.IsMatch(s, "^a", RegexOptions.Multiline), Regex.IsMatch(s, "a b", RegexOptions.IgnorePatternWhitespace), Regex.IsMatch(s, "a", RegexOptions.None, TimeSpan.Zero),
            Regex.IsMatch(s, "id", RegexOptions.IgnoreCase), Regex.IsMatch(s, "ok", RegexOptions.IgnoreCase | RegexOptions.CultureInvariant), Regex.IsMatch(s, "é", RegexOptions.IgnoreCase),
            Regex.Replace(s, "a", "$0"), Regex.Replace(s, "a", other), Regex.Replace(s, "a", (string)null), Regex.Replace(s, "a", m => "b"), Regex.Replace(s, "^a", ""),
            Regex.Replace(s, "aa", "b", RegexOptions.RightToLeft), Regex.Replace(s, Regex.Escape(other), ""), new Regex("a").Replace(s, "b", 1), new Regex("a").IsMatch(s, 1),
            Regex.Count(s, "a"), Regex.Match(s, "a").Index, Regex.IsMatch(s.AsSpan(), "a"), Regex.IsMatch(pattern: Regex.Escape(other), input: s),
        };
        """));

    [Fact]
    public Task Uses_what_an_older_target_has() => Fixes(
        RegexFixture.Of("public static object F(string s) => (Regex.IsMatch(s, \"a\"), Regex.Split(s, \",\"), Regex.IsMatch(s, \"a\", RegexOptions.IgnoreCase));") with { Frameworks = ["netstandard2.0", "net8.0"] },
        "(s.Contains(\"a\"), Regex.Split(s, \",\"), Regex.IsMatch(s, \"a\", RegexOptions.IgnoreCase))");

    [Theory]
    [InlineData("HR6001 HR6002 HR6003")]
    [InlineData("HR6001 HR6003 HR6002")]
    [InlineData("HR6002 HR6001 HR6003")]
    [InlineData("HR6002 HR6003 HR6001")]
    [InlineData("HR6003 HR6001 HR6002")]
    [InlineData("HR6003 HR6002 HR6001")]
    public async Task The_three_rules_end_in_the_same_code_in_any_order(string order)
    {
        var fixture = RegexFixture.Of(
            """
            public static int Score(string s)
            {
                int score = Regex.Match(s, "ab").Success ? Regex.Matches(s, @"\d").Count : 0;
                foreach (Match word in Regex.Matches(s, @"\w+")) score += word.Length;
                return score;
            }

            public static bool HasPair(string s)
            {
                Match match = Regex.Match(s, "aa");
                return match.Success;
            }
            """,
            generates: true);
        Solution before = Workspaces.Load(fixture), after = before;
        foreach (string id in order.Split(' '))
        {
            after = await Product.FixAllAsync(after, id);
        }

        string text = string.Concat(await after.TextsAsync());
        Assert.Contains("s.Contains(\"ab\") ? DigitsRegex().Count(s) : 0;", text);
        Assert.Contains("foreach (ValueMatch word in WordRegex().EnumerateMatches(s))", text);
        Assert.Contains("return s.Contains(\"aa\");", text);
        Assert.DoesNotContain(await Product.AnalyzeAsync(after), finding => finding.Id.StartsWith("HR6"));
        await Behaviour.AssertSameAsync(fixture, before, after);
    }
}
