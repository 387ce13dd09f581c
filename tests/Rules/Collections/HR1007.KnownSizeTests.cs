namespace Headroom.Tests.Collections;

public sealed class KnownSizeTests() : RuleTests("HR1007")
{
    private static string Method(string body) => $$"""
        const int Lanes = 8;
        sealed class Sensor { public int Polls; public int Count => ++Polls < 3 ? 3 : 0; }
        public static object F(short size, int[] items, List<string> names)
        {
            int n = size % 99;
            {{body.Replace("\n", "\n    ")}}
        }
        """;

    [Theory]
    [InlineData(
        "List<int> lengths = [];\nint last = 0;\nforeach (var name in names) lengths.Add(last += name.Length);\n"
            + "return lengths;",
        "List<int> lengths = new(names.Count);")]
    [InlineData(
        "var squares = new List<int>();\nfor (int i = 0; i < n; i++) squares.Add(i * i);\nreturn squares;",
        "new List<int>(Math.Max(n, 0));")]
    [InlineData(
        """
        if (items == null) return null;
        var signs = new Stack<int>();
        signs.Push(0);
        for (int i = 0; i < items.Length; i++)
        {
            if (items[i] < 0) signs.Push(-1); else signs.Push(1);
        }
        return signs.ToArray();
        """,
        "new Stack<int>(items.Length + 1);")]
    [InlineData(
        "var places = new Dictionary<string, int>(StringComparer.Ordinal);\n"
            + "foreach (var name in names) places[name] = n++;\nreturn places;",
        "(names.Count, StringComparer.Ordinal);")]
    [InlineData(
        "var lanes = new List<int>();\nfor (int i = 1; i <= Lanes; i++) lanes.Add(i / n);\nreturn lanes;",
        "new List<int>(Lanes);")]
    [InlineData(
        "return new Dictionary<int, int> { { 1, n }, { 2, n }, { 3, n }, { 4, n }, { 5, n } };",
        "new Dictionary<int, int>(5) {")]
    public Task Passes_the_capacity(string body, params string[] expected) => Fixes(Method(body), expected);

    [Fact]
    public Task Asks_before_it_trusts_a_count_with_memory() => Suggests(
        Method("var all = new List<int>();\nfor (int i = 0; i < n; i++) all.Add(items[i]);\nreturn all;"),
        "may throw long before",
        "Math.Max(n, 0)");

    [Theory]
    [InlineData("foreach (int x in items) if (x > 0) l.Add(x);")]
    [InlineData("foreach (int x in items) { if (x > 0) continue; l.Add(x); }")]
    [InlineData("foreach (int x in items) { l.Add(x); if (x > 0) break; }")]
    [InlineData("foreach (int x in items) { l.Add(x); if (l.Count > 2) l.Clear(); }")]
    [InlineData("foreach (int x in items) l.Add(x); l.AddRange(items);")]
    [InlineData("foreach (int x in items.Where(x => x > 0)) l.Add(x);")]
    [InlineData("names.Clear(); foreach (int x in items) l.Add(x);")]
    [InlineData("items ??= new int[1]; foreach (int x in items) l.Add(x);")]
    [InlineData("int m = n; for (int i = 0; i < m; i++) l.Add(i);")]
    [InlineData("for (int i = 0; i < n; i++) l.Add(n--);")]
    [InlineData("for (int i = 0, k = 1 / n; i < items.Length; i++) l.Add(k);")]
    [InlineData("for (int i = 0; i < 3; i++) l.Add(i);")]
    [InlineData("for (int i = 0; i < l.Count; i++) l.Add(i);")]
    [InlineData("for (int i = 0; i < sensor.Count; i++) l.Add(i);")]
    public Task Leaves_a_size_that_is_not_known_early(string filling) =>
        Ignores(Method($"var sensor = new Sensor();\nvar l = new List<int>();\n{filling}\nreturn l;"));

    [Fact]
    public Task Leaves_a_store_that_null_would_prevent() => Ignores("""
        static List<int> kept;
        public static void F(int[] items)
        {
            kept = new List<int>();
            foreach (int item in items) kept.Add(item);
        }
        """);
}
