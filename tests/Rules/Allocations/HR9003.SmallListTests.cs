namespace Headroom.Tests.Allocations;

public sealed class SmallListTests() : RuleTests("HR9003")
{
    private const string Sides = """
        private static List<int> Sides(int cell)
        {
            if (cell == 7) return new List<int>();
            var sides = new List<int>();
            if (cell > 0) sides.Add(cell - 1);
            if (cell < 9) sides.Add(cell + 1);
            return sides;
        }
        """;

    private static string Method(string body) => $$"""
        static readonly int[] Steps = { -1, 0, 1 };
        struct Tally { public int Sum; public int Bump() => ++Sum; }
        public static object F(int n, int m, string s)
        {
            {{body.Replace("\n", "\n    ")}}
        }
        """;

    private static Fixture OnNet8(string source) => new(source) { Frameworks = ["net8.0"] };

    [Theory]
    [InlineData(
        """
        var bits = new List<int>();
        for (int i = 0; i < 4; i++)
            if ((n >> i & 1) != 0) bits.Add(i); // set
        return bits.Count == 0 ? -1 : bits[m];
        """,
        "Span<int> bits = stackalloc int[4];\nint bitCount = 0;",
        "bits[bitCount++] = i; // set",
        "bits[..bitCount].Slice(m, 1)[0]")]
    [InlineData(
        """
        List<int> cells = [n];
        for (int i = 0; i < Steps.Length; i++) cells.Add(m * Steps[i]);
        cells.Sort();
        for (int i = 0; i < cells.Count; i++) n = n * 3 + cells[i];
        return cells.Contains(2) ? n : cells.ToArray();
        """,
        "cells[0] = n;\nint cellCount = 1;",
        "n * 3 + cells[i];")]
    [InlineData(
        "var pair = new List<long> { n, m };\nforeach (int item in pair) n ^= item;\nreturn n + pair.Count;",
        "Span<long> pair = stackalloc long[] { n, m };",
        "pair.Length")]
    [InlineData(
        """
        var names = new List<string>();
        names.Add(s);
        if (n > 0) names.Clear();
        if (m > 0) names.Add("m");
        foreach (string name in names) n += name.Length;
        return n;
        """,
        "InlineArray2<string> names = default;",
        "nameCount = 0;")]
    [InlineData(
        """
        var seen = new List<int>();
        try { seen.Add(n / m); } catch (ArithmeticException) { }
        if (n > 0) seen.Add(seen.Count);
        return seen.ToArray();
        """,
        "seen[seenCount] = n / m; seenCount++;",
        "{ seen[seenCount] = seenCount; seenCount++; }")]
    [InlineData(
        """
        var first = new List<char>();
        foreach (char c in s)
        {
            if (first.Count >= 3) break;
            first.Add(c);
        }
        for (int i = 1; i < first.Count; i++) first[i] ^= first[i - 1];
        return first.ToArray();
        """,
        "stackalloc char[3];",
        "first[i] ^= first[i - 1];")]
    public Task Takes_the_stack(string body, params string[] expected) => Fixes(Method(body), expected);

    [Fact]
    public Task Allocates_once_for_a_loop() => Fixes(
        OnNet8(Method("""
            foreach (char c in s)
            {
                var codes = new List<(int, char)>();
                if (c > 'a') codes.Add((n, c));
                foreach (var (code, _) in codes) m += code;
            }
            { int codes = m; return codes; }
            """)),
        "Span<(int, char)> scratchCodes = stackalloc (int, char)[1];\nforeach (char c in s)");

    [Theory]
    [InlineData("net8.0", "Span<int> sideBuffer = stackalloc int[2];\nforeach (int cell in cells)")]
    [InlineData("net10.0", "InlineArray2<int> sideBuffer = default;\nforeach (int side in Sides(cell, sideBuffer))")]
    public Task Fills_the_buffers_of_callers(string framework, string expected) => Fixes(
        new($$"""
            public static int F(int[] cells)
            {
                int sum = 0;
                foreach (int cell in cells)
                {
                    foreach (int side in Sides(cell)) sum += side;
                }
                return sum;
            }
            public static int G(int cell, int i)
            {
                List<int> found = Sides(cell);
                return found.Count + found[i] + Sides(Sides(i).Count)[0];
            }
            {{Sides}}
            """)
        { Frameworks = [framework] },
        expected,
        "private static Span<int> Sides(int cell, Span<int> sides)",
        "Span<int> found = Sides(cell, stackalloc int[2]);",
        "return sides[..count];");

    [Fact]
    public Task Follows_structs_through_a_generic_class() => Fixes(
        """
        public interface IMap { int Width { get; } }
        public sealed class Map : IMap { public int Width => 5; }
        public class Field<T>(IMap map)
        {
            struct Spot { public int X { get; set; } public int Y { get; set; } }
            public int Sum(int x)
            {
                var spots = this.Near(x);
                foreach (Spot spot in spots) x += spot.X * spot.Y;
                return x;
            }

            /// <param name="x">The column.</param>
            private IEnumerable<Spot> Near(int x)
            {
                var spots = new List<Spot>(8);
                for (int y = 0; y < 8; y++)
                {
                    if (x + y < map.Width) spots.Add( new Spot { X = x, Y = y } );
                }
                return spots;
            }
        }
        public static class Fixture { public static int F(int x) => new Field<string>(new Map()).Sum(x); }
        """,
        "this.Near(x, stackalloc Spot[8]);",
        "/// <param name=\"spots\">");

    [Theory]
    [InlineData("var l = new List<int>(); for (int i = 0; i < n % 99; i++) l.Add(i); return l.Count;")]
    [InlineData("var l = new List<int>(); for (int i = 0; i < 4; i++) { l.Add(i); if (n++ == 0) i--; } return l[0];")]
    [InlineData("var l = new List<int> { n, m }; foreach (int x in l) if (x < 0) l.Sort(); return l.Count;")]
    [InlineData("var l = new List<int>(); foreach (int c in s) if (l.Count < 3) { l.Add(c); l.Add(c); } return l[0];")]
    [InlineData("var l = new List<int>(); if (l.Count < 3) foreach (int c in s) l.Add(c); return l[0];")]
    [InlineData("var l = new List<int>(); foreach (int c in s) if (l.Count != 3 || n > 0) l.Add(c); return l[0];")]
    [InlineData("var l = new List<Tally> { default, new() }; l[0].Bump(); return l[0].Sum;")]
    [InlineData("var l = new List<int> { n }; l[m] = n++; return l.Count;")]
    [InlineData("var l = new List<int> { n }; Func<int> f = () => l.Count; return f();")]
    [InlineData("var l = new List<int> { n }; return l == null ? 0 : l.Count;")]
    [InlineData("var l = new List<int>(m % 9) { n }; return l.Count;")]
    [InlineData("var l = new List<int> { n }; return l;")]
    [InlineData("var l = new List<int> { n, m }; return n is > 0 and < 9 ? F(n - 1, l[0], s) : 0;")]
    [InlineData("var l = new List<int>(); l.Add(n);\n#if OTHER\nl.Add(m);\n#endif\nreturn l.Count;")]
    public Task Leaves_a_list_that_a_span_cannot_replace(string body) => Ignores(Method(body));

    [Theory]
    [InlineData("public static object F(int n) => Sides(n);")]
    [InlineData("public static int F(int n) { var l = Sides(n); l.Add(n); return l.Count; }")]
    [InlineData("public static int F(int n) => new[] { n }.SelectMany(Sides).Count() + Sides(n).Count;")]
    [InlineData("public static IEnumerable<int> F(int n) { foreach (int x in Sides(n)) yield return x; }")]
    [InlineData("public static int F(int n) => n is > 0 and < 6 ? F(Sides(n)[0]) : 0;")]
    [InlineData("public static int F(int n) => Sides(n).Count;\n#if OTHER\nstatic object G() => Sides(1);\n#endif")]
    public Task Leaves_a_method_whose_caller_needs_the_list(string caller) => Ignores($"{caller}\n{Sides}");

    [Fact]
    public Task Leaves_a_list_that_grows_after_its_return() => Ignores("""
        public static int F(int n) => Get(n).Count;
        static List<int> Get(int n) { var l = new List<int>(); try { return l; } finally { l.Add(n); } }
        """);

    [Fact]
    public Task Leaves_a_method_that_other_types_can_call() =>
        Ignores($"public static int F(int n) => Sides(n).Count;\n{Sides.Replace("private", "internal")}");

    [Fact]
    public Task Leaves_items_that_an_extension_adds() => Ignores("""
        static void Add(this List<byte> list, int twice) => list.AddRange(new[] { (byte)twice, (byte)twice });
        public static int F(int n) { var l = new List<byte> { n }; return l.Count; }
        """);

    [Fact]
    public Task Needs_inline_arrays_for_references() =>
        Ignores(OnNet8(Method("var l = new List<string> { s, s }; return l.Count;")));

    [Fact]
    public Task Asks_before_a_callback_may_pile_up_buffers() => Suggests(
        Method("""
            Func<int> next = () => n;
            var all = new List<long>();
            for (int i = 0; i < 8; i++) all.Add(next());
            return all.Count;
            """),
        "64 more bytes of stack",
        "stackalloc long[8]");
}
