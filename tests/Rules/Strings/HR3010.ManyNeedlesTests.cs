namespace Headroom.Tests.Strings;

public sealed class ManyNeedlesTests() : RuleTests("HR3010")
{
    private const string Three = """line.Contains("ab") || line.Contains("ba") || line.Contains("c ")""";

    private static string Method(string test) => $$"""
        private const string Last = "zz";

        public static bool F(string line, string other, int n) =>
            {{test.Replace("\n", "\n    ")}};
        """;

    [Fact]
    public Task Searches_once() => Fixes(
        Method($"line != null && ({Three} || line.Contains(Last, StringComparison.Ordinal))"),
        "[\"ab\", \"ba\", \"c \", Last],\nStringComparison.Ordinal);",
        "line != null && line.AsSpan().ContainsAny(LineKeywords);");

    [Fact]
    public Task Takes_a_run_out_of_a_longer_condition() => Fixes(
        Method($"n++ > 3 || ({Three.Replace(") || line.Contains(\"ba", ")) || line.Contains(\"ba")} || // Short\n"
            + "line.Contains(\"a1\") || other.Contains(\"a\")"),
        "\"c \", // Short\n\"a1\",",
        "n++ > 3 || line.AsSpan(0, line.Length).ContainsAny(LineKeywords) || other.Contains(\"a\")");

    [Fact]
    public Task Negates_the_search_and_ignores_case() => Fixes(
        Method("""
            !line.Contains("AB", StringComparison.OrdinalIgnoreCase)
            && line.IndexOf("bA", StringComparison.OrdinalIgnoreCase) < 0
            && line.IndexOf("\u00e9", StringComparison.OrdinalIgnoreCase) == -1
            && !line.Contains("C", StringComparison.OrdinalIgnoreCase)
            """),
        "StringComparison.OrdinalIgnoreCase);",
        "!line.AsSpan(0, line.Length).ContainsAny(LineKeywords);");

    [Theory]
    [InlineData("")]
    [InlineData("|| other.Contains(\"d\")")]
    [InlineData("|| line.Contains(\"d\", StringComparison.OrdinalIgnoreCase)")]
    [InlineData("|| line.Contains(\"d\", StringComparison.CurrentCulture)")]
    [InlineData("|| line.IndexOf(\"d\") >= 0")]
    [InlineData("|| line.IndexOf(\"d\", StringComparison.Ordinal) > 0")]
    [InlineData("|| line.Contains(other)")]
    [InlineData("|| !line.Contains(\"d\")")]
    [InlineData("|| line.Contains(\"d\") && n > 0")]
    [InlineData("|| (line = other) == null || line.Contains(\"d\")")]
    public Task Ignores_fewer_than_four_of_a_kind(string fourth) => Ignores(Method($"{Three} {fourth}"));

    [Fact]
    public Task Ignores_a_target_before_NET_9() =>
        Ignores(new(Method($"{Three} || line.Contains(\"d\")")) { Frameworks = ["net10.0", "net8.0"] });
}
