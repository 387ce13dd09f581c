namespace Headroom.Tests.Allocations;

public sealed class ConstantTableTests() : RuleTests("HR9001")
{
    private static string Method(string body) => $$"""
        public enum Side { White, Black, Dark = Black, None = -1 }
        static int First(int[] items) => items[0];
        static int Take(int[] items) => items[0]++;
        public static object F(int n, string s)
        {
            {{body.Replace("\n", "\n    ")}}
        }
        """;

    [Theory]
    [InlineData(
        "int[] days =\n{\n    31, 28, // winter\n    31, 30,\n};\nreturn days[n] + First(days);",
        "private static readonly int[] Days = new int[]\n{\n31, 28, // winter",
        "return Days[n] + First(Days);")]
    [InlineData(
        """
        var types = new Dictionary<string, string>(StringComparer.OrdinalIgnoreCase)
        {
            { "a", "text" },
            { "b", null },
        };
        return types.TryGetValue(s, out var type) ? type : types.Keys.First();
        """,
        "Dictionary<string, string> Types = new Dictionary",
        "Types.TryGetValue(s")]
    [InlineData(
        """
        int[][] steps;
        if ((Side)n == Side.White) steps = new int[][] { new[] { 0, 1 }, new[] { 1, 1 } };
        else steps = [[0, -1], [1, -1]];
        foreach (int[] step in steps) n += step[0] * step[1];
        return n + steps[1][1];
        """,
        "steps = WhiteSteps;\nelse steps = OtherSteps;")]
    [InlineData(
        "IReadOnlyList<(int, char)> pairs = new List<(int, char)> { (1, 'a'), (2, 'b') };\nreturn pairs[n];",
        "pairs = Pairs;")]
    [InlineData("HashSet<string> words = [\"a\", \"b\"];\nreturn words.Contains(s);", "return Words.Contains(s);")]
    [InlineData("return new[] { 1.5, 2 }.Skip(n).ToArray();", "return FValues.Skip(n)")]
    [InlineData(
        "foreach (Side side in Enum.GetValues(typeof(Side))) n = n * 3 + (int)side;\nreturn n;",
        "Side[] SideValues = Enum.GetValues<Side>();")]
    [InlineData(
        "foreach (var side in Enum.GetValues(typeof(Side))) s += side;\nreturn s + Enum.GetNames<Side>()[n];",
        "Array SideValues = Enum.GetValues(typeof(Side));",
        "SideNames[n]")]
    public Task Builds_it_once(string body, params string[] expected) => Fixes(Method(body), expected);

    [Fact]
    public Task Casts_the_values_on_an_old_target() => Fixes(
        new(Method("foreach (Side side in Enum.GetValues(typeof(Side))) n += (int)side;\nreturn n;"))
        {
            Frameworks = ["netstandard2.0"],
        },
        "(Side[])Enum.GetValues(typeof(Side));");

    [Fact]
    public Task Serves_an_initialiser_that_calls_the_method() => Fixes(
        """
        static readonly int Start = F(1);
        public static int F(int n) { var sizes = new[] { 4, 8 }; return sizes[n] + Start; }
        """,
        "Sizes.Instance[n]");

    [Theory]
    [InlineData("var t = new[] { 1, 2 }; return Take(t);")]
    [InlineData("var t = new[] { 1, 2 }; return t;")]
    [InlineData("var t = new[] { 1, 2 }; return t.AsEnumerable();")]
    [InlineData("var t = new[] { 2, 1 }; n += t[0]; Array.Sort(t); return n;")]
    [InlineData("var t = new[] { 1, 2 }; ref int first = ref t[0]; return first++;")]
    [InlineData("var t = new[] { (1, 2), (3, 4) }; return t[0].Item1++;")]
    [InlineData("var t = new[] { 1, n }; return t[1];")]
    [InlineData("const int Two = 2; var t = new[] { 1, Two }; return t[n];")]
    [InlineData("var t = new object[] { 1, 2 }; return t[n];")]
    [InlineData("var t = new[] { new[] { 1 }, new[] { 2 } }; foreach (var row in t) n += row[0]++; return n;")]
    [InlineData("var t = new[] { new[] { 1 }, new[] { 2 } }; return t.First()[0]++;")]
    [InlineData("var t = new[] { new[] { 1 }, new[] { 2 } }; return t[n];")]
    [InlineData("var t = new Dictionary<int, int[]> { [1] = [1], [2] = [2] }; t.TryGetValue(1, out var r); return r;")]
    [InlineData("var t = new Dictionary<Side, int> { { Side.Black, 1 }, { Side.Dark, 2 } }; return n > 0 ? 0 : t[0];")]
    [InlineData("var t = new Dictionary<string, int> { [null] = 1, [\"\"] = 2 }; return t.Count;")]
    [InlineData("var t = Enum.GetValues<Side>(); Array.Reverse(t); return t[0];")]
    [InlineData("ReadOnlySpan<int> t = new[] { 1, 2 }; return t[n];")]
    [InlineData("throw new ArgumentException(string.Join(s, Enum.GetNames<Side>()));")]
    [InlineData("return s.Split(new[] { ',', ';' });")]
    [InlineData("var t = new[] { 1, 2 };\n#if OTHER\nt[0]++;\n#endif\nreturn t[0];")]
    public Task Leaves_a_table_that_cannot_be_shared(string body) =>
        Ignores(Method($"if (n == 5) return n;\n{body}"));

    [Fact]
    public async Task Avoids_a_name_that_a_base_class_has_in_another_configuration()
    {
        string text = await Fixes("""
            public static int F(int n) => new Box().Size(n);
            private class Shape
            {
            #if OTHER
                public int Sizes;
            #endif
            }
            private sealed class Box : Shape
            {
                public int Size(int n) { var sizes = new[] { 1, 2, 3, 4, 5 }; return sizes[n]; }
            }
            """);
        Assert.DoesNotContain("int[] Sizes ", text);
    }
}
