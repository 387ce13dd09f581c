using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Strings;

public sealed class TemporaryStringTests() : RuleTests("HR3005")
{
    private static string Method(string body) => $$"""
        public static object F(string s, string t, int n)
        {
            if (s is null) return null;
            {{(body.Contains("return") ? body : $"return {body};").Replace("\n", "\n    ")}}
        }
        """;

    [Theory]
    [InlineData("s.Substring(n) == \"a\"", "s.AsSpan(n) is \"a\"")]
    [InlineData("\"a\" != s.Substring(1).TrimEnd().Substring(0, n)", "s.AsSpan(1).TrimEnd().Slice(0, n) is not \"a\"")]
    [InlineData("s.Trim() != string.Empty", "!s.AsSpan().Trim().IsEmpty")]
    [InlineData("!s[1..].Equals(\"b\")", "!(s.AsSpan()[1..] is \"b\")")]
    [InlineData("t == s.Substring(0, 1)", "s.AsSpan(0, 1).SequenceEqual(t)")]
    [InlineData("s.Substring(0, t.Length) == t", "s.AsSpan(0, t.Length).SequenceEqual(t)")]
    [InlineData("t != null && s.Trim() == t.Trim()", "s.AsSpan().Trim().SequenceEqual(t.AsSpan().Trim())")]
    [InlineData(
        "string.Equals(s.Trim(' '), \"A\", StringComparison.OrdinalIgnoreCase)",
        "s.AsSpan().Trim(' ').Equals(\"A\", StringComparison.OrdinalIgnoreCase)")]
    [InlineData(
        """
        (s.TrimStart().StartsWith("a", StringComparison.Ordinal), s.Substring(n).Contains("b"), s.Trim().IndexOf('b'))
        """,
        "s.AsSpan(n).Contains(\"b\", StringComparison.Ordinal), s.AsSpan().Trim().IndexOf('b')")]
    [InlineData(
        "(string.IsNullOrWhiteSpace(s.Substring(n)), s.Trim().Length, s.Trim()[^1])",
        "(s.AsSpan(n).IsWhiteSpace(), s.AsSpan().Trim().Length, s.AsSpan().Trim()[^1])")]
    [InlineData(
        "double.TryParse(s.Substring(n), out var d) ? d : Convert.ToInt32(s.Trim())",
        "double.TryParse(s.AsSpan(n), out var d) ? d : int.Parse(s.AsSpan().Trim())")]
    [InlineData(
        "Enum.TryParse(s.Trim(), true, out DayOfWeek day) ? day : decimal.Parse(s.Trim(), null)",
        "Enum.TryParse(s.AsSpan().Trim(), true",
        "decimal.Parse(s.AsSpan().Trim(), null)")]
    [InlineData("s.Trim() switch { \"a\" or \"b\" => 1, \"\" when n > 0 => 2, _ => 3 }", "s.AsSpan().Trim() switch")]
    [InlineData("switch (s.Substring(n)) { case \"a\": return 1; default: return 2; }", "switch (s.AsSpan(n))")]
    [InlineData("foreach (char c in s.Trim().ToCharArray()) n += c;\nreturn n;", "in s.AsSpan().Trim())")]
    [InlineData(
        "foreach (var c in t.ToCharArray()) n += c;\nreturn n + t.ToCharArray()[0];",
        "in t) n += c;\nreturn n + t[0];")]
    [InlineData(
        "char[] letters = s.ToCharArray();\ns = t;\nreturn letters.Length > n ? letters[n] : 0;",
        "string letters = s;")]
    [InlineData(
        "string key = s.Substring(0, n);\nif (key == \"a\") return key.Length;\nreturn int.Parse(key);",
        "ReadOnlySpan<char> key = s.AsSpan(0, n);\nif (key is \"a\") return key.Length;")]
    [InlineData(
        "var x = s.Trim();\nvar y = s.Substring(n);\nreturn y == x;",
        "var x = s.AsSpan().Trim();\nvar y = s.AsSpan(n);")]
    [InlineData(
        "var sb = new StringBuilder();\nfor (int i = 0; i < 2; i++) sb.Append(s.Substring(i));\nreturn sb;",
        "sb.Append(s.AsSpan(i))")]
    [InlineData("t.Substring(t.Length - 1) == \"a\"", "t.AsSpan(t.Length - 1) is \"a\"")]
    [InlineData(
        "t.Substring(0, Math.Min(2, t.Length)) == nameof(Version)",
        "t.AsSpan(0, Math.Min(2, t.Length)).SequenceEqual(nameof(Version))")]
    [InlineData("\"a\".Equals(t[..t.IndexOf(' ')], StringComparison.Ordinal)", "t.AsSpan()[..t.IndexOf(' ')] is \"a\"")]
    [InlineData("t.Substring(n) == \"\"", "t.AsSpan(n, t.Length - n).IsEmpty")]
    [InlineData(
        """
        foreach (string cell in t.Split(',')) n += cell.Trim().Length;
        var cells = t.Split(' ');
        return n + int.Parse(cells[0].Trim());
        """,
        "cell.AsSpan().Trim()",
        "cells[0].AsSpan().Trim()")]
    [InlineData(
        """
        var lines = new System.IO.StringReader(s);
        string line;
        while ((line = lines.ReadLine()) != null) n += line.Trim().Length;
        return n;
        """,
        "line.AsSpan().Trim()")]
    [InlineData("t.Trim() == \"\"", "t.AsSpan(0, t.Length).Trim().IsEmpty")]
    [InlineData("t.Substring(0, n).Length", "t.AsSpan(0, t.Length).Slice(0, n).Length")]
    [InlineData("t[n..^1] == \"a\"", "t.AsSpan(0, t.Length)[n..^1] is \"a\"")]
    public Task Reads_a_span(string body, params string[] expected) => Fixes(Method(body), expected);

    [Theory]
    [InlineData("Array.Find([t], _ => true).Trim().Length > 0", "may be null")]
    [InlineData("int.Parse(t.Substring(0, n++))", "'t' may be null")]
    [InlineData("s.Trim() == t", "'t' may be null")]
    [InlineData("t.Equals(s.Substring(0, 1))", "'t' may be null")]
    [InlineData("s.Trim().Contains(t)", "'t' may be null")]
    [InlineData("var letters = t.ToCharArray();\nreturn n > 0 ? letters[0] : 0;", "throw later")]
    [InlineData("var cells = s.Split(',');\ncells[0] = t;\nreturn cells[0].Trim().Length;", "may be null")]
    [InlineData(
        "string line;\nwhile ((line = s) != null) { line = t; return s.Trim() == line; }\nreturn 0;",
        "may be null")]
    public Task Asks_about_null(string body, string reason) => Suggests(Method(body), reason);

    [Theory]
    [InlineData("(s.Trim().StartsWith(\"a\"), s.Trim().IndexOf(\"a\"), s.Trim().IndexOf('a', 1))")]
    [InlineData("(s.Trim().Equals(\"a\", StringComparison.CurrentCulture), s.Trim().Equals((object)t))")]
    [InlineData("(s.Trim() == null, (object)s.Trim() == (object)t, t?.Trim().Length, s.Trim().ToUpper())")]
    [InlineData("(s.Trim() switch { \"a\" => null, var other => other }, s.Trim() is null or \"a\")")]
    [InlineData("(s.Substring(startIndex: n).Length, Convert.ToInt32(s.Substring(n), 16), char.Parse(s.Trim()))")]
    [InlineData("var letters = s.ToCharArray();\nint Code(in char c) => c;\nreturn Code(in letters[n]);")]
    [InlineData("var key = s.Trim();\nreturn key == \"a\" ? key : t;")]
    [InlineData("var key = s.Trim();\nFunc<int> size = () => key.Length;\nreturn size();")]
    [InlineData("var letters = s.ToCharArray();\nletters[0] = 'x';\nreturn letters[n];")]
    [InlineData("switch (s.Trim()) { case \"a\": goto case \"b\"; case \"b\": return 1; }\nreturn 0;")]
    [InlineData("new StringBuilder().Append(s.Trim()).Append(t).ToString()")]
    [InlineData("Action unused = () => s.Trim().Equals(\"a\");\nstring.IsNullOrEmpty(s.Trim());\nreturn unused;")]
    public Task Ignores_other_uses(string body) => Ignores(Method(body));

    [Fact]
    public Task Keeps_spans_away_from_await_and_yield() => Ignores("""
        public static async Task<int> Later(int n) =>
            int.Parse($"{n}".Substring(1), await Task.FromResult<IFormatProvider>(null));
        public static async Task<int> Kept(int n) { var text = $"{n}".Trim(); await Task.Yield(); return text.Length; }
        public static IEnumerable<char> Each(int n) { foreach (char c in $"{n}".Substring(1)) yield return c; }
        """);

    [Fact]
    public Task Uses_a_span_between_awaits() => Fixes(
        """
        public static async Task<bool> F(int n)
        {
            string s = await Task.FromResult($"{n} ") + "";
            return await Task.FromResult(s.Trim() == "1");
        }
        """,
        "s.AsSpan().Trim().SequenceEqual(\"1\")");

    [Fact]
    public Task Ignores_a_call_that_an_extension_of_the_user_would_take() => Ignores("""
        static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> text) => text;
        public static int F(int n) => $" {n}".Trim().Length;
        """);

    [Fact]
    public Task Compares_without_a_pattern_in_an_older_language() =>
        Fixes(
            new(Method("s.Substring(n) != \"a\"")) { Language = LanguageVersion.CSharp7_3 },
            "!s.AsSpan(n).SequenceEqual(\"a\")");

    [Fact]
    public Task Reads_parts_of_paths_and_matches() => Fixes(
        new FixtureUsings("System", "System.IO", "System.Text.RegularExpressions").Around("""
            public static bool A(string s) => Path.GetExtension(s) == ".png";
            public static bool B(string s) => Path.GetExtension(s).Equals(".A", StringComparison.OrdinalIgnoreCase);
            public static int C(string s) => Path.GetFileName(s + ".a").Substring(1).Length;
            public static int D(string s) => Path.GetFileNameWithoutExtension(s) switch { "a" => 1, _ => 0 };
            public static int E(string s) => int.Parse(Regex.Match(s, @"(\d+)").Groups[1].Value);
            public static bool F(string s)
            {
                string word = Regex.Match(s, "[a-z ]+").Value.Trim();
                return word == "a" || word.Length > 3;
            }
            """),
        "Path.GetExtension(s.AsSpan()) is \".png\"",
        "Path.GetExtension(s.AsSpan(0, s.Length)).Equals(",
        "Path.GetFileName((s + \".a\").AsSpan()).Slice(1).Length",
        "Groups[1].ValueSpan)",
        ".ValueSpan.Trim();");

    [Fact]
    public Task Leaves_a_part_of_a_path_where_null_differs_from_empty() => Leaves(
        new FixtureUsings("System", "System.IO").Around("""
            public static bool A(string s) => Path.GetExtension(s) == "";
            public static int B(string s) => int.Parse(Path.GetFileName(s));
            public static bool C(string s) => Path.GetExtension(s) is "" or ".a";
            public static bool D(string s) => Path.GetDirectoryName(s) == "a/b";
            """));

    [Fact]
    public Task Drops_only_the_array_on_a_target_without_spans() => Fixes(
        new(Method("s.ToCharArray().Length + s.Trim().Length")) { Frameworks = ["net10.0", "netstandard2.0"] },
        "s.Length + s.Trim().Length");

    [Fact]
    public Task Leaves_a_use_whose_text_a_callee_gets() => Leaves("""
        static string Show(
            object value, [System.Runtime.CompilerServices.CallerArgumentExpression("value")] string code = "")
            => code;
        public static string F(int n) { var key = $"{n}".Trim(); return Show(string.IsNullOrEmpty(key)); }
        """);
}
