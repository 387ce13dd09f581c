namespace Headroom.Tests.Strings;

public sealed class ScratchArrayTests() : RuleTests("HR3007")
{
    private static string Method(string body) => $$"""
        static int Sum(ReadOnlySpan<int> items) => items.Length + items[0];
        static Span<int> Tail(Span<int> items) => items.Slice(1);
        sealed class Refusal() : Exception(Why()) { static Func<string> Why = () => "no"; }
        static int Pick(Span<int> items) => 1;
        static int Pick(ReadOnlySpan<int> items) => 2;
        public static object F(int n, char c)
        {
            {{body.Replace("\n", "\n    ")}}
        }
        """;

    [Theory]
    [InlineData("var counts = new int[256];\nif (n < 0) throw new Refusal();\ncounts[n]++;\nreturn Sum(counts) + counts[^1] + counts.Length;", "Span<int> counts = stackalloc int[256];")]
    [InlineData("int[] pair = { n, c };\nforeach (int item in pair) n += item;\nreturn n;", "Span<int> pair = stackalloc int[] { n, c };")]
    [InlineData("var pair = new[] { c, 'x' };\nreturn new string(pair) + new string(pair, n, pair.Length - n);", "stackalloc[] { c, 'x' };", "new string(pair) + new string(pair.Slice(n, pair.Length - n))")]
    [InlineData("var bytes = new byte[8];\nbytes[1] = (byte)c;\nreturn BitConverter.ToInt32(bytes, 0) + BitConverter.ToInt32(bytes, n) + Convert.ToHexString(bytes);", "ToInt32(bytes) + BitConverter.ToInt32(bytes.Slice(n))")]
    [InlineData("var cells = new int[4];\ncells.AsSpan().Fill(c);\nreturn Sum(cells.AsSpan(n, 1));", "cells.Fill(c);\nreturn Sum(cells.Slice(n, 1));")]
    [InlineData("var digits = new char[16];\nreturn n.TryFormat(digits, out int size) ? new string(digits, 0, size) : null;", "Span<char> digits")]
    [InlineData("var cells = new int[8];\nfor (int i = 0; i < cells.Length; i++) cells[i] = c++;\ncells[7] = c++;\ncells[n] = cells[c & 7];\nreturn Sum(cells);", "stackalloc int[8]")]
    public Task Takes_the_stack(string body, params string[] expected) => Fixes(Method(body), expected);

    [Theory]
    [InlineData("var a = new int[4];\nreturn a;")]
    [InlineData("var a = new int[257];\nvar b = new int[n];\nvar d = new string[2];\nreturn (a[0], b[0], d[0]);")]
    [InlineData("var a = new int[4];\nvar b = new int[4];\nvar d = new int[4];\nreturn (a[(long)n], b[1..], d.Sum());")]
    [InlineData("var a = new int[4];\nvar b = new int[4];\nreturn Tail(a).Length + Pick(b);")]
    [InlineData("var a = new int[4];\nref int first = ref a[0];\nreturn first;")]
    [InlineData("var a = new int[4];\nFunc<int> read = () => a[0];\nreturn read();")]
    [InlineData("while (n-- > 0) { var a = new int[4]; c += (char)a[0]; }\nreturn c;")]
    [InlineData("again: n--;\nvar a = new int[4];\nif (n > a[0]) goto again;\nreturn c;")]
    [InlineData("try { return 1 / n; }\ncatch (Exception) { var a = new int[4]; return a[0]; }\nfinally { var b = new int[4]; b[0]++; }")]
    [InlineData("var a = new int[4];\nreturn n > 0 ? Again() : a[0];\nobject Again() => F(n - 1, c);")]
    public Task Ignores_an_array_that_must_stay(string body) => Ignores(Method(body));

    [Fact]
    public Task Still_calls_the_framework_when_an_extension_for_spans_has_the_same_name() => Fixes(
        """
        static void Write(this System.IO.MemoryStream stream, Span<byte> bytes) => stream.WriteByte(99);
        public static string F(byte first)
        {
            var stream = new System.IO.MemoryStream();
            byte[] bytes = { first, 2 };
            stream.Write(bytes);
            return Convert.ToHexString(stream.ToArray());
        }
        """,
        "Span<byte> bytes = stackalloc");

    [Fact]
    public Task Ignores_methods_that_cannot_take_it() => Ignores("""
        public static async Task<int> Later() { var a = new int[4]; await Task.Yield(); return a[0]; }
        public static IEnumerable<int> Each() { var a = new int[4]; yield return a[0]; }
        [System.Runtime.CompilerServices.SkipLocalsInit]
        public static int Dirty() { var a = new int[4]; return a[0]; }
        """);

    [Theory]
    [InlineData("a[n] = log[0]++;")]
    [InlineData("a[n] = 1 / n;")]
    [InlineData("(log[0], a[n]) = (1, 2);")]
    public Task Asks_when_a_bad_index_would_throw_sooner(string store) =>
        Suggests($"public static int F(int n, int[] log) {{ var a = new int[4]; {store} return a[0]; }}", "a bad index", "stackalloc int[4]");

    [Fact]
    public Task Asks_about_a_larger_array_under_a_callback() =>
        Suggests("public static int F(Func<int> next) { var a = new int[200]; return a[next()]; }", "'next()' may call this method again", "stackalloc int[200]");

    [Fact]
    public Task Ignores_a_line_that_an_older_target_shares() =>
        Ignores(new("public static int F(int n) { var a = new int[4]; return a[n]; }") { Frameworks = ["net10.0", "netstandard2.0"] });
}
