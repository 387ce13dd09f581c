using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Strings;

public sealed class NeedlessSplitTests() : RuleTests("HR3009")
{
    private static string Method(string body) => $$"""
        public static object F(string s, char c, int n)
        {
            {{(body.Contains("return") ? body : $"return {body};").Replace("\n", "\n    ")}}
        }
        """;

    [Theory]
    [InlineData("s.Split('a')[0]", "s.IndexOf('a') is int end and >= 0 ? s[..end] : s;")]
    [InlineData("s.Split(\"aa\").First().Trim()", "(s.IndexOf(\"aa\", StringComparison.Ordinal) is int end")]
    [InlineData("s.Split(new[] { c }).Last() + s.Split(' ')[^1]", "s[(s.LastIndexOf(c) + 1)..] + s[(s.Last")]
    [InlineData("s.Split('a')[1]", "s.Split('a', 3)[1]")]
    [InlineData("s.Trim().Split(' ').FirstOrDefault()", "s.Trim().Split(' ', 2).FirstOrDefault()")]
    [InlineData("s.Split('a', StringSplitOptions.RemoveEmptyEntries)[0]", "s.Split('a', 2, StringSplitOptions.")]
    [InlineData("s.Split(new[] { 'a', ' ' }, (StringSplitOptions)3)[1]", "' ' }, 3, (StringSplitOptions)3)[1]")]
    [InlineData("s.Split(c).Length * n", "(s.AsSpan(0, s.Length).Count(c) + 1) * n")]
    [InlineData("s is null ? 0 : s.Split(\"aa\").Count() - 1", ": s.AsSpan().Count(\"aa\");")]
    [InlineData("var all = s.Split('a');\nreturn all[all.Length - 1];", "{\nreturn s[(s.LastIndexOf('a') + 1)..];")]
    [InlineData("if (s is null) return 0;\nvar all = s.Split('a');\nreturn n > 0 ? all.Length : 0;", "? s.AsSpan()")]
    [InlineData("var all = s.Split('a');\ns = null;\nreturn all[1];", "all = s.Split('a', 3);")]
    [InlineData("foreach (var f in s.Split('a')) n += f.Trim().Length;\nreturn n;", "n += f.Trim().Length; }")]
    public Task Reads_only_what_is_asked_for(string code, string expected) => Fixes(Method(code), expected);

    [Fact]
    public Task Writes_what_an_older_target_has() => Fixes(
        new(Method("(s.Split('a')[0], s.Split('a').Last(), s.Split('a')[1], s.Split('a').Length)"))
        {
            Frameworks = ["net10.0", "netstandard2.0"],
            Language = LanguageVersion.CSharp9,
        },
        "s.Substring(0, end)",
        "s.Substring(s.LastIndexOf('a') + 1), s.Split('a')[1], s.Split('a').Length)");

    [Fact]
    public Task Walks_the_ranges_of_the_pieces() => Fixes(
        Method("""
            foreach (string field in s.Split(' '))
            {
                // Numbers count
                if (int.TryParse(field, out int number)) n += number;
                if (field == "a") n++;
            }
            return n;
            """),
        "in s.AsSpan(0, s.Length).Split(' '))",
        "field = s.AsSpan(range);\n\n// Numbers count",
        "field is \"a\"");

    [Fact]
    public Task Keeps_the_string_that_the_loop_changes() => Fixes(
        Method("""
            foreach (var word in s.Split(new[] { 'a', ' ' }, StringSplitOptions.RemoveEmptyEntries))
                s = $"{word[0]}{n++}";
            var parts = s.ToUpperInvariant().Split("B", StringSplitOptions.TrimEntries);
            s = null;
            foreach (var part in parts) { n += part.Length; }
            return n;
            """),
        "sSpan.SplitAny(\"a \")",
        "if (word.IsEmpty)",
        "text = s.ToUpperInvariant().AsSpan();",
        "part = text[range].Trim();");

    [Fact]
    public Task Offers_a_count_of_text_that_may_be_null() =>
        Suggests(Method("(n > 0 ? s : null).Split('a').Length"), "may be null", ".AsSpan().Count('a') + 1");

    [Theory]
    [InlineData("s.Split(' ', StringSplitOptions.RemoveEmptyEntries).Length")]
    [InlineData("(s.Split(\"aa\").Last(), s.Split(' ', StringSplitOptions.TrimEntries)[^1])")]
    [InlineData("(s.Split('a', 'b')[0], s.Split()[0], s.Split(null)[1], s.Split('a', 2)[0], s.Split('a')[n])")]
    [InlineData("(s.Split(\"\").Length, s.Split(s).Length, s?.Split('a')[0], s.Split('a').First(p => p != \"\"))")]
    [InlineData("s.Split('a')[0] = \"b\"")]
    [InlineData("foreach (string part in s.Split('a')) s = part; return s;")]
    [InlineData("foreach (string part in s.Split('a')) n += new Func<int>(() => part.Length)(); return n;")]
    [InlineData("var parts = s.Split('a'); foreach (string part in parts) n += part.Length; return parts;")]
    [InlineData("var all = s.Split('a'); s = \"b\"; return all[0];")]
    [InlineData("var all = s.Split('a'); return n > 0 ? all.Length : 0;")]
    [InlineData("var all = s.Split('a'); return all[0] + all.Length;")]
    [InlineData("var all = s.Split('a'); return all[1] + all[3];")]
    [InlineData("new { s.Split('a').Length }")]
    public Task Ignores_what_needs_the_pieces(string code) => Ignores(Method(code));

    [Fact]
    public Task Ignores_a_loop_in_an_iterator() => Ignores("""
        public static IEnumerable<int> F(string s)
        {
            foreach (string part in s.Split('a')) yield return part.Length;
        }
        """);
}
