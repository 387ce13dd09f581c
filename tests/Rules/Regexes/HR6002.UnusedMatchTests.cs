using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Regexes;

public sealed class UnusedMatchTests() : RuleTests("HR6002")
{
    [Fact]
    public Task Asks_only_whether_and_how_often() => Fixes(
        Code("""
            public static bool A(string s, string p) => Regex.Match(pattern: p, input: s).Success;
            public static bool B(string s, int at) => !(One.Match(s, at) /* first */).Success;
            public static object C(string s) => (One?.Match(s).Success, One.Match(s) is { Success: false });
            public static object D(string s) =>
                (R.Matches(s).Count, Back.Matches(s).Cast<Match>().Count(), One.Matches(s).Count > 1);
            public static object E(string s) =>
                (One.Matches(s).Count > 0, 0 == One.Matches(s).Count, One.Matches(s).Any());
            public static object F(string s) => (One.Count(s) is >= 1, 1 > One.Count(s));
            public static bool G(string s, int at) => One.Matches(s, at).Count != 0;
            """),
        "Regex.IsMatch(pattern: p, input: s);",
        "!One.IsMatch(s, at) /* first */;",
        "(One?.IsMatch(s), !One.IsMatch(s))",
        "(R.Count(s), Back.Count(s), One.Count(s) > 1)",
        "(One.IsMatch(s), !One.IsMatch(s), One.IsMatch(s))",
        "=> (One.IsMatch(s), !One.IsMatch(s));",
        "=> One.IsMatch(s, at);");

    [Fact]
    public Task Looks_through_a_local() => Fixes(
        Code("""
            public static int A(string s)
            {
                Match match = One.Match(s);
                if (!match.Success) return 0;
                var matches = R.Matches(s);
                return matches.Count;
            }

            public static object B(string s)
            {
                Match letterMatch = One.Match(s);
                s = "a";
                MatchCollection found = R.Matches(s);
                return found.Count == 0 ? letterMatch.Success : found.Count;
            }
            """),
        "if (!One.IsMatch(s)) return 0;\nreturn R.Count(s);",
        "bool letterMatched = One.IsMatch(s);",
        "int matchCount = R.Count(s);\nreturn matchCount == 0 ? letterMatched : matchCount;");

    [Fact]
    public Task Enumerates_positions_and_still_rejects_null() => Fixes(
        Code("""
            public static List<int> A(string s, string t)
            {
                var found = new List<int>();
                foreach (Match m in R.Matches(s)) found.Add(m.Index - m.Length);
                foreach (Capture m in Back.Matches(s + "a")) found.Add(m.Index);
                foreach (var m in One.Matches(t).Cast<Match>()) found.Add(m.Length);
                return found;
            }

            public static async Task<int> B(string s)
            {
                await Task.CompletedTask;
                int total = 0;
                var matches = Regex.Matches(s, "a+");
                foreach (Match m in matches)
                {
                    total += m.Length;
                    s = null;
                }

                return total;
            }
            """),
        """
        ArgumentNullException.ThrowIfNull(s);
        foreach (ValueMatch m in R.EnumerateMatches(s)) found.Add(m.Index - m.Length);
        foreach (ValueMatch m in Back.EnumerateMatches(s + "a"))
        """,
        "foreach (var m in One.EnumerateMatches(t)) found",
        "ArgumentNullException.ThrowIfNull(s);\nforeach (ValueMatch m in Regex.EnumerateMatches(s, \"a+\"))");

    [Theory]
    [InlineData("R.Matches(read())")]
    [InlineData("other.Matches(s)")]
    [InlineData("Regex.Matches(s, pattern)")]
    [InlineData("new Regex(pattern).Matches(s)")]
    public Task Asks_for_review_where_a_null_check_cannot_go_first(string matches) => Suggests(
        Code($$"""
            public static void F(string s, string pattern, Regex other, Func<string> read)
            {
                foreach (Match m in {{matches}}) Console.Write(m.Index);
            }
            """),
        "may be null",
        matches.Replace("Matches", "EnumerateMatches"));

    [Fact]
    public Task Ignores_other_uses() => Ignores(Code("""
        public static object A(string s) => new object[]
        {
            R.Match(s, 1, 1).Success, R.Matches(s, 1).Count, R.Match(s).Groups[1].Success, R.Count(s),
            new { R.Match(s).Success },
        };
        public static object B(string s) { var m = R.Match(s); return m.Success ? m.Value : null; }
        public static object C(string s, bool wanted) { var all = R.Matches(s); return wanted ? all.Count : 0; }
        public static void D(string s) { foreach (Match m in R.Matches(s)) Console.Write(m.Value); }
        public static void E(string s, List<Func<int>> later)
        {
            foreach (Match m in R.Matches(s)) later.Add(() => m.Index);
        }
        public static IEnumerable<int> F(string s) { foreach (Match m in R.Matches(s)) yield return m.Index; }
        public static async Task G(string s) { foreach (Match m in R.Matches(s)) await Task.Delay(m.Index); }
        public static void H(string s) { foreach (Match m in R.Matches(s, 1)) Console.Write(m.Index); }
        """));

    [Fact]
    public Task Ignores_a_call_whose_twin_is_another_method_or_checks_otherwise() => Ignores("""
        using System;
        using System.Text.RegularExpressions;
        using static System.Text.RegularExpressions.Regex;

        public static class Fixture
        {
            sealed class Own() : Regex("a") { public new bool IsMatch(string s) => false; }

            public sealed class Text
            {
                public static implicit operator string(Text text) => "a";
                public static implicit operator ReadOnlySpan<char>(Text text) => "b";
            }

            static bool IsMatch(string s, string pattern) => false;

            public static object F(Regex regex, string s, Text text, int start) => new object[]
            {
                new Own().Match(s).Success, Match(s, "a").Success, regex.Match(text).Success,
                regex.Count(s, start) > 0, regex.Count(s.AsSpan(), start) > 0,
            };
        }
        """);

    [Fact]
    public Task Ignores_a_loop_in_an_async_method_or_iterator_before_CSharp_13()
    {
        var fixture = Code("""
            public static async Task A(string s)
            {
                await Task.Yield();
                foreach (Match m in R.Matches(s)) Console.Write(m.Index);
            }

            public static IEnumerable<int> B(string s)
            {
                yield return 0;
                foreach (Match m in R.Matches(s)) Console.Write(m.Index);
            }
            """);
        return Ignores(fixture with { Language = LanguageVersion.CSharp12 });
    }

    [Fact]
    public Task Uses_only_IsMatch_for_an_older_target()
    {
        var fixture = RegexFixture.Of("""
            public static int F(string s, string p) => Regex.Matches(s, p).Count > 0 ? Regex.Matches(s, p).Count : -1;
            """);
        return Fixes(
            fixture with { Frameworks = ["net10.0", "netstandard2.0"] },
            "Regex.IsMatch(s, p) ? Regex.Matches(s, p).Count");
    }

    private static Fixture Code(string source) => RegexFixture.Of($"""
        static readonly Regex R = new("a*|b"), Back = new("a*", RegexOptions.RightToLeft), One = new("a");
        {source}
        """);
}
