using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Strings;

public sealed class Utf8ConstantTests() : RuleTests("HR3003")
{
    [Theory]
    [InlineData("return Encoding.UTF8.GetBytes(\"é\\U0001F600\\n\");", "return \"é\\U0001F600\\n\"u8.ToArray();")]
    [InlineData(
        "return Encoding.ASCII.GetBytes(@\"a\\\" + /* end */ \"\"\"b\"\"\");",
        "return (@\"a\\\"u8 + /* end */ \"\"\"b\"\"\"u8).ToArray();")]
    [InlineData("return data.AsSpan().IndexOf(new UTF8Encoding(true).GetBytes(\"a\"));", "IndexOf(\"a\"u8)")]
    [InlineData("ReadOnlySpan<byte> end = Encoding.UTF8.GetBytes(\"ab\"); return end.ToArray();", "end = \"ab\"u8;")]
    [InlineData(
        "Span<byte> own = Encoding.UTF8.GetBytes(\"ab\"); own[0]++; return own.ToArray();",
        "own = \"ab\"u8.ToArray();")]
    [InlineData(
        "byte[] mark = Encoding.UTF8.GetBytes(\"ab\"); return data.AsSpan().StartsWith(mark) ? mark.Length : mark[n];",
        "ReadOnlySpan<byte> mark = \"ab\"u8;")]
    [InlineData(
        "var mark = Encoding.UTF8.GetBytes(\"ab\"); mark[n]++; return mark[0];",
        "var mark = \"ab\"u8.ToArray();")]
    [InlineData(
        "var mark = Encoding.UTF8.GetBytes(\"ab\"); return data.Select(b => mark[b & 1]).ToList();",
        "var mark = \"ab\"u8.ToArray();")]
    [InlineData("return Convert.ToBase64String(Encoding.UTF8.GetBytes(\"ab\"));", "ToBase64String(\"ab\"u8)")]
    [InlineData("foreach (byte b in Encoding.UTF8.GetBytes(\"ab\")) n += b; return n;", "in \"ab\"u8)")]
    public Task Uses_a_literal(string body, string expected) =>
        Fixes($"public static object F(byte[] data, int n) {{ {body} }}", expected);

    [Fact]
    public Task Keeps_an_array_where_a_span_cannot_live() => Fixes(
        """
        public static IEnumerable<byte> Each() { foreach (byte b in Encoding.UTF8.GetBytes("ab")) yield return b; }
        public static async Task<int> Later() => Encoding.UTF8.GetBytes("cd")[await Task.FromResult(1)];
        static int Pick(byte[] bytes) => 1;
        static int Pick(ReadOnlySpan<byte> bytes) => 2;
        public static int Overloads() => Pick(Encoding.UTF8.GetBytes("ef"));
        """,
        "\"ab\"u8.ToArray()", "\"cd\"u8.ToArray()", "\"ef\"u8.ToArray()");

    [Fact]
    public Task Asks_before_it_repeats_a_named_constant() =>
        Suggests(
            "public const string Verb = \"GÉT\";\npublic static byte[] F() => Encoding.UTF8.GetBytes(Verb);",
            "'Verb'",
            "\"G\\u00C9T\"u8.ToArray()");

    [Fact]
    public Task Ignores_other_bytes_and_code_that_runs_once() => Ignores("""
        public static readonly byte[] Once = Encoding.UTF8.GetBytes("a");
        public static byte[] AlsoOnce { get; } = Encoding.UTF8.GetBytes("a");
        public static object F(string s, Encoding e) =>
            (Encoding.UTF8.GetBytes(s), e.GetBytes("a"), Encoding.ASCII.GetBytes("é"),
                Encoding.UTF32.GetBytes("a"), Encoding.UTF8.GetBytes("\uDC00"), Encoding.UTF8.GetBytes("a\uD800"));
        """);

    [Fact]
    public Task Ignores_an_older_language() => Ignores(
        new("public static byte[] F() => Encoding.UTF8.GetBytes(\"a\");") { Language = LanguageVersion.CSharp10 });
}
