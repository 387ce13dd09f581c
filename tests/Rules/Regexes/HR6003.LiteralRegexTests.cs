using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Regexes;

public sealed class LiteralRegexTests() : RuleTests("HR6003")
{
    [Theory]
    [InlineData("""Regex.IsMatch(s, @"\{0}")""", """s.Contains("{0}")""")]
    [InlineData("""Regex.IsMatch(s + "b", "a")""", """(s + "b").Contains('a')""")]
    [InlineData("""Regex.IsMatch(s, @"x\ny", RegexOptions.Compiled)""", """s.Contains("x\ny")""")]
    [InlineData("""Regex.IsMatch(s, @"é\u2713")""", """s.Contains("é\u2713")""")]
    [InlineData("""Regex.IsMatch(s, Verb)""", """s.Contains(Verb)""")]
    [InlineData("""Regex.IsMatch(s, "^ab")""", """s.StartsWith("ab", StringComparison.Ordinal)""")]
    [InlineData("""Regex.IsMatch(s, @"b\z")""", """s.EndsWith('b')""")]
    [InlineData("""Regex.IsMatch(s, @"\Aab\z")""", """s.Equals("ab", StringComparison.Ordinal)""")]
    [InlineData("""Regex.IsMatch(s, "^get", RegexOptions.IgnoreCase)""", "StringComparison.OrdinalIgnoreCase)")]
    [InlineData("""Regex.IsMatch(s, Regex.Escape(word))""", """s.Contains(word)""")]
    [InlineData("""Regex.Match(s, "ab").Success""", """s.Contains("ab")""")]
    [InlineData("""Regex.Matches(s, "ab").Count == 0""", """!s.Contains("ab")""")]
    [InlineData("""new Regex("[,]5").IsMatch(s)""", """s.Contains(",5")""")]
    [InlineData("""Regex.Matches(s, "aa").Count""", """s.AsSpan().Count("aa")""")]
    [InlineData("""Regex.Replace(Regex.Replace(s, "aa", "b"), "b", "")""", """s.Replace("aa", "b").Replace("b", "")""")]
    [InlineData("""Regex.Replace(s, "B", "", RegexOptions.IgnoreCase)""", """s.Replace("B", "", StringComparison.""")]
    [InlineData("""Regex.Split(s, ",")""", """s.Split(',')""")]
    [InlineData("""Regex.Split(s, "aa")""", """s.Split("aa")""")]
    public Task Searches_for_plain_text(string search, string expected) => Fixes(
        RegexFixture.Of($"""
            const string Verb = "GET";
            public static object F(string s, string word) => s is null ? null : {search};
            """),
        expected);

    [Fact]
    public Task Splits_at_separators() => Fixes(
        RegexFixture.Of("""
            public static object A(string s) => Regex.Split(s, @"\s+").Where(w => w.Any()).OrderBy(w => w).ToList();
            public static object B(string s) => Regex.Split($"{s}", " +").Where(w => w != "").ToArray();
            public static object C(string s) => Regex.Split($"{s}", @"[,;\n]+").Count(w => w.Length > 0);
            public static object D(string s) => Regex.Split($"{s}", @"\s");
            public static object E(string s) => Regex.Split($"{s}", @"\s+").Where(w => w.Length != 0) is string[];
            public static object F(string s) =>
                Regex.Split($"{s}", ",+").Where(w => !string.IsNullOrWhiteSpace(w)).ToList();
            public static object G(string s) =>
                (from w in Regex.Split($"{s}", @"\s+") where w.Length >= 1 select w[0]).ToList();
            public static int H(string s)
            {
                int sum = 0;
                var words = Regex.Split($"{s}", @"\s+");
                foreach (string word in words)
                {
                    if (word.Length == 0) continue;
                    sum += word[0];
                }
                return sum;
            }
            """),
        ".Split(default(char[]), StringSplitOptions.RemoveEmptyEntries).OrderBy(w => w)",
        ".Split(' ', StringSplitOptions.RemoveEmptyEntries);",
        """.Split(',', ';', '\n').Count(""",
        ".Split().Where(w => w.Length != 0) is",
        ".Split(',').Where(",
        "var words = $\"{s}\".Split();");

    [Fact]
    public Task Checks_null_before_a_statement_that_starts_with_the_split() => Fixes(
        RegexFixture.Of("""
            public static string F(string s, string t)
            {
                string first = string.Join(" ", Regex.Split(s, @"\s+").Where(w => w.Any()).OrderBy(w => w));
                return first[0] + string.Concat(Regex.Split(t, @"\s"));
            }
            """),
        "ArgumentNullException.ThrowIfNull(s);\nstring first = string.Join(\" \", s.Split(",
        "(t ?? throw");

    [Fact]
    public Task Ignores_a_split_whose_empty_pieces_may_show() => Ignores(RegexFixture.Of("""
        public static object F(string s) => s is null ? null : new object[]
        {
            Regex.Split(s, @"\s+"), Regex.Split(s, @"\s*").Where(w => w != ""), Regex.Split(s, @"(\s)"),
            Regex.Split(s, @"\s+").Where((w, i) => w != ""), Regex.Split(s, @"\s+").Where(w => w == ""),
            Regex.Split(s, @"\s+").Where(w => s != ""), Regex.Split(s, @"\s", RegexOptions.ECMAScript),
            Regex.Split(s, "[a-c]"), Regex.Split(s, "[^,]"), Regex.Split(s, @"[\s,]"),
        };
        """));

    [Fact]
    public Task Removes_the_locals_that_held_the_expression() => Fixes(
        RegexFixture.Of("""
            public static bool F(string s)
            {
                const string Pattern = @"\-7";
                var negative = new Regex(Pattern);
                return negative.IsMatch($"{s}");
            }
            """),
        "{\nreturn $\"{s}\".Contains(\"-7\");");

    [Fact]
    public Task Needs_no_check_where_every_caller_passes_a_string() => Fixes(
        RegexFixture.Of("""
            static bool IsPair(string s) => Regex.IsMatch(s, "aa");
            public static bool F(string s) => IsPair(s.Trim()) || IsPair("b");
            """),
        """=> s.Contains("aa");""");

    [Fact]
    public async Task Still_throws_ArgumentNullException_and_is_then_a_suggestion()
    {
        var fixture = RegexFixture.Of("""
            public static bool A(string s) => Regex.IsMatch(s, "ab");
            public static bool B(string s, string word) => Regex.IsMatch(s, Regex.Escape(word));
            """);
        await Fixes(fixture, """(s ?? throw new ArgumentNullException(nameof(s))).Contains("ab")""", ".Contains(word)");
        var findings = await Product.AnalyzeAsync(Workspaces.Load(fixture), "HR6003");
        Assert.All(findings, finding => Assert.Equal(DiagnosticSeverity.Info, finding.Severity));
    }

    [Fact]
    public Task Ignores_an_input_that_may_be_null_where_no_check_fits() => Ignores(RegexFixture.Of("""
        public static object F(string s, Func<string> read) => new object[]
        {
            Regex.IsMatch(read(), "ab"), Regex.IsMatch(s, Regex.Escape(read())), Regex.Count(s, "a"),
        };
        """));

    [Fact]
    public Task Ignores_a_project_that_sets_a_default_timeout() => Ignores(RegexFixture.Of("""
        static void Limit() => AppContext.SetData("REGEX_DEFAULT_MATCH_TIMEOUT", TimeSpan.FromSeconds(1));
        public static bool F(string s) => Regex.IsMatch(s + "", "ab");
        """));

    [Fact]
    public Task Ignores_what_is_more_than_plain_text() => Ignores(RegexFixture.Of("""
        const string Named = @"a\.b";
        public static object F(string s, string other) => s is null ? null : new object[]
        {
            Regex.IsMatch(s, "a$"), Regex.IsMatch(s, "a.b"), Regex.IsMatch(s, @"\bab"), Regex.IsMatch(s, @"a\"),
            Regex.IsMatch(s, ""), Regex.IsMatch(s, Named), Regex.IsMatch(s, "(?i)ab"),
            Regex.IsMatch(s, "^a", RegexOptions.Multiline),
            Regex.IsMatch(s, "a b", RegexOptions.IgnorePatternWhitespace),
            Regex.IsMatch(s, "a", RegexOptions.None, TimeSpan.Zero),
            Regex.IsMatch(s, "id", RegexOptions.IgnoreCase), Regex.IsMatch(s, "é", RegexOptions.IgnoreCase),
            Regex.IsMatch(s, "ok", RegexOptions.IgnoreCase | RegexOptions.CultureInvariant),
            Regex.Replace(s, "a", "$0"), Regex.Replace(s, "a", other), Regex.Replace(s, "a", (string)null),
            Regex.Replace(s, "a", m => "b"), Regex.Replace(s, "^a", ""), Regex.Replace(s, Regex.Escape(other), ""),
            Regex.Replace(s, "aa", "b", RegexOptions.RightToLeft),
            new Regex("a").Replace(s, "b", 1), new Regex("a").IsMatch(s, 1), Regex.Match(s, "a").Index,
            Regex.IsMatch(s.AsSpan(), "a"), Regex.IsMatch(pattern: Regex.Escape(other), input: s),
        };
        """));

    [Fact]
    public Task Uses_what_an_older_target_has()
    {
        var fixture = RegexFixture.Of("""
            public static object F(string s) => s is null
                ? null
                : (object)(Regex.IsMatch(s, "a"), Regex.Split(s, ","), Regex.IsMatch(s, "a", RegexOptions.IgnoreCase));
            """);
        return Fixes(
            fixture with { Frameworks = ["netstandard2.0", "net8.0"] },
            """(s.Contains("a"), Regex.Split(s, ","), Regex.IsMatch(s, "a", RegexOptions.IgnoreCase))""");
    }

    [Theory]
    [InlineData("HR6001 HR6002 HR6003")]
    [InlineData("HR6001 HR6003 HR6002")]
    [InlineData("HR6002 HR6001 HR6003")]
    [InlineData("HR6002 HR6003 HR6001")]
    [InlineData("HR6003 HR6001 HR6002")]
    [InlineData("HR6003 HR6002 HR6001")]
    public async Task The_three_rules_end_in_the_same_code_in_any_order(string order)
    {
        var fixture = RegexFixture.WithGenerator("""
            public static int Score(string s)
            {
                ArgumentNullException.ThrowIfNull(s);
                int score = Regex.Match(s, "ab").Success ? Regex.Matches(s, @"\d").Count : 0;
                foreach (Match word in Regex.Matches(s, @"\w+")) score += word.Length;
                return score;
            }

            public static bool HasPair(string s)
            {
                Match match = Regex.Match(s.Trim(), "aa");
                return match.Success;
            }
            """);
        var before = Workspaces.Load(fixture);
        var after = before;
        foreach (string id in order.Split(' '))
        {
            after = await Product.FixAllAsync(after, id);
        }

        string text = string.Concat(await after.TextsAsync());
        Assert.Contains("s.Contains(\"ab\") ? DigitsRegex().Count(s) : 0;", text);
        Assert.Contains("foreach (ValueMatch word in WordRegex().EnumerateMatches(s))", text);
        Assert.Contains("return s.Trim().Contains(\"aa\");", text);
        Assert.DoesNotContain(await Product.AnalyzeAsync(after), finding => finding.Id.StartsWith("HR6"));
        await Behaviour.AssertSameAsync(fixture, before, after);
    }
}
