namespace Headroom.Tests.Strings;

public sealed class ScratchArrayTests() : RuleTests("HR3007")
{
    private const string OneArray = "public static int F(int n) { var a = new int[4]; return a[n]; }";

    private static string Method(string body) => $$"""
        static int Sum(ReadOnlySpan<int> items) => items.Length + items[0];
        static Span<int> Tail(Span<int> items) => items.Slice(1);
        sealed class Counter { public static int Twice(int n) => Math.Abs(n) * 2; }
        static int Pick(Span<int> items) => 1;
        static int Pick(ReadOnlySpan<int> items) => 2;
        public static object F(int n, char c)
        {
            {{body.Replace("\n", "\n    ")}}
        }
        """;

    [Theory]
    [InlineData(
        """
        var counts = new int[256];
        if (Counter.Twice(n) > 9) throw new Exception($"{n}");
        counts[n]++;
        return Sum(counts) + counts[^1] + counts.Length;
        """,
        "Span<int> counts = stackalloc int[256];")]
    [InlineData(
        "int[] pair = { n, c };\nforeach (int item in pair) n += item;\nreturn n;",
        "Span<int> pair = stackalloc int[] { n, c };")]
    [InlineData(
        "var pair = new[] { c, 'x' };\nreturn new string(pair) + new string(pair, n, pair.Length - n);",
        "stackalloc[] { c, 'x' };",
        "new string(pair) + new string(pair.Slice(n, pair.Length - n))")]
    [InlineData(
        """
        var bytes = new byte[8];
        bytes[1] = (byte)c;
        return BitConverter.ToInt32(bytes, 0) + BitConverter.ToInt32(bytes, 4)
            + Convert.ToHexString(bytes);
        """,
        "ToInt32(bytes) + BitConverter.ToInt32(bytes.Slice(4))")]
    [InlineData(
        "var cells = new int[4];\ncells.AsSpan().Fill(c);\nreturn Sum(cells.AsSpan(n, 1));",
        "cells.Fill(c);\nreturn Sum(cells.Slice(n, 1));")]
    [InlineData(
        "var digits = new char[16];\nreturn n.TryFormat(digits, out int size) ? new string(digits, 0, size) : null;",
        "Span<char> digits")]
    [InlineData(
        """
        var cells = new int[8];
        for (int i = 0; i < cells.Length; i++) cells[i] = c++;
        cells[7] = c++;
        cells[n] = cells[c & 7];
        return Sum(cells);
        """,
        "stackalloc int[8]")]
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
    [InlineData(
        """
        try { return 1 / n; }
        catch (Exception) { var a = new int[4]; return a[0]; }
        finally { var b = new int[4]; b[0]++; }
        """)]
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
        Suggests(
            $"public static int F(int n, int[] log) {{ var a = new int[4]; {store} return a[0]; }}",
            "a bad index",
            "stackalloc int[4]");

    [Fact]
    public Task Asks_about_a_larger_array_under_a_callback() =>
        Suggests(
            "public static int F(Func<int> next) { var a = new int[200]; return a[next()]; }",
            "'next()' may call this method again",
            "stackalloc int[200]");

    [Fact]
    public Task Ignores_a_line_that_an_older_target_shares() =>
        Ignores(new(OneArray) { Frameworks = ["net10.0", "netstandard2.0"] });

    [Theory]
    [InlineData("$\"{next}\".Length")]
    [InlineData("(\"\" + next).Length")]
    [InlineData("string.Concat(next, next).Length")]
    [InlineData("new HashSet<Node> { next }.Count")]
    [InlineData("new StringBuilder().Append(next).Length")]
    [InlineData("new Node(null).ToString().Length")]
    [InlineData("Show(next)")]
    public Task Leaves_a_method_that_may_call_itself_in_any_way(string value) => Leaves($$"""
        sealed class Node(Node next)
        {
            static int Show(Node node) => $"{node}".Length;
            public override string ToString() { var a = new int[64]; return a[{{value}}].ToString(); }
        }
        """);

    [Fact]
    public Task Ignores_a_smaller_array_under_a_callback() =>
        Ignores("public static int F(Func<int> next) { var a = new int[8]; return a[next()]; }");

    [Fact]
    public Task Ignores_recursion_through_an_operator_in_another_file() => Ignores(
        new("public static int F(int n) { var a = new int[2]; return n > 0 ? new Level() + n : a[0]; }")
        {
            OtherFiles = ["struct Level { public static int operator +(Level level, int n) => Fixture.F(n - 1); }"],
        });

    [Theory]
    [InlineData("n")]
    [InlineData("5")]
    public Task Asks_when_too_few_bytes_would_throw_another_type(string offset) => Suggests(
        $"public static int F(int n) {{ var a = new byte[8]; return BitConverter.ToInt32(a, {offset}); }}",
        "another type of exception");

    [Theory]
    [InlineData("[module: System.Runtime.CompilerServices.SkipLocalsInit]")]
    [InlineData("#if SHIP\n[module: System.Runtime.CompilerServices.SkipLocalsInit]\n#endif")]
    [InlineData("#if SHIP\n[module: System.Runtime.CompilerServices.SkipLocalsInitAttribute]\n#endif")]
    public Task Ignores_a_project_that_may_leave_the_stack_dirty(string file) =>
        Ignores(new(OneArray) { OtherFiles = [file] });

    [Fact]
    public Task Leaves_a_use_whose_text_a_callee_gets() => Leaves("""
        static string Show(
            object value, [System.Runtime.CompilerServices.CallerArgumentExpression("value")] string code = "")
            => code;
        public static string F() { var a = new char[4]; return Show(new string(a, 0, 1)); }
        """);

    [Fact]
    public Task Asks_about_a_size_that_another_configuration_changes() => Suggests(
        """
        #if SHIP
        const int Size = 1 << 22;
        #else
        const int Size = 8;
        #endif
        public static int F(int n) { var a = new int[Size]; return a[n]; }
        """,
        "'Size' may differ");
}
