namespace Headroom.Tests.Queries;

public sealed class CheaperOperatorTests() : RuleTests("HR8004")
{
    [Theory]
    [InlineData("new[] { a + 1, b, a / b }.Min()", "Math.Min(a + 1, Math.Min(b, a / b))")]
    [InlineData("new long[] { c, a, b }.Max()", "Math.Max(c, Math.Max(a, (long)b))")]
    [InlineData("new List<long> { 0, c }.Max()", "Math.Max(0, c)")]
    [InlineData("new[] { checked(a * b), a++, a }.Max()", "Math.Max(checked(a * b), Math.Max(a++, a))")]
    [InlineData("new[]\n{\n    a, // left\n    b,\n    a - b\n}.Max()", "Math.Max(\na,\nMath.Max(\nb,\na - b))")]
    public Task Nests_calls_for_a_few_integers(string call, string expected) =>
        Fixes($"public static object F(int a, int b, long c) => {call};", expected);

    [Fact]
    public Task Leaves_floating_point_for_review() =>
        Suggests("public static double F(double a, int b) => new[] { b, a }.Max();", "NaN", "Math.Max(b, a)");

    [Theory]
    [InlineData("new[] { a }.Min()")]
    [InlineData("new[] { a, a, a, a, a, a }.Min()")]
    [InlineData("new[] { a, 1 }.Min(x => -x)")]
    [InlineData("new[] { a, 1.0m }.Min()")]
    [InlineData("new int?[] { a, null }.Min()")]
    [InlineData("new long[] { a, default }.Min()")]
    [InlineData("new List<int>(new[] { 9 }) { a, 1 }.Max()")]
    public Task Ignores_other_extremes(string call) => Ignores($"public static object F(int a) => {call};");

    [Fact]
    public Task Filters_sets_that_are_only_read() => Fixes(
        """
        public static object F(string[] a, string[] b)
        {
            var words = new HashSet<string>(a);
            var known = b.ToHashSet();
            return string.Join(" ", words.Intersect(known).OrderBy(s => s)) + string.Join(" ", words.Except(known));
        }
        """,
        "words.Where(known.Contains)",
        "words.Where(word => !known.Contains(word))");

    [Fact]
    public Task Filters_sets_that_are_changed_at_other_times() => Fixes("""
        private static readonly HashSet<int> Seen = new HashSet<int>();

        public static object F(int[] a, int b)
        {
            Seen.Clear();
            Seen.Add(b);
            HashSet<int> fresh = [.. a];
            return fresh.Except(Seen).Select(x => x + 1).ToList();
        }
        """);

    [Theory]
    [InlineData("foreach (int x in a.Except(b)) b.Add(x + 1);", "may change")]
    [InlineData("var rest = a.Except(b).Select(x => b.Add(x + 1)).ToList();", "may change")]
    [InlineData("var rest = a.Except(given).ToList();", "comparer")]
    [InlineData("var rest = given.Intersect(b).ToList();", "comparer")]
    public Task Leaves_doubtful_sets_for_review(string code, string reason) => Suggests(
        $$"""
        public static object F(int[] items, HashSet<int> given)
        {
            HashSet<int> a = new(items), b = new();
            {{code}}
            return b;
        }
        """,
        reason,
        ".Where(");

    [Fact]
    public Task Leaves_items_that_can_change_for_review() => Suggests(
        """
        public record Tag { public int Id; }
        public static object F(Tag[] a, Tag[] b)
        {
            var other = b.ToHashSet();
            return a.ToHashSet().Except(other).ToList();
        }
        """,
        "an item may have changed");

    [Theory]
    [InlineData("a.Except(plain)")]
    [InlineData("plain.Except(a)")]
    [InlineData("plain.Except(loose)")]
    [InlineData("loose.Intersect(plain)")]
    [InlineData("plain.Except(plain, StringComparer.OrdinalIgnoreCase)")]
    [InlineData("plain.Except<object>(plain)")]
    [InlineData("plain.Except(a.ToHashSet())")]
    [InlineData("plain.Except(moved)")]
    public Task Ignores_other_set_operations(string call) => Ignores($$"""
        public static object F(string[] a)
        {
            var plain = a.ToHashSet();
            var loose = new HashSet<string>(a, StringComparer.OrdinalIgnoreCase);
            var moved = new HashSet<string>();
            var result = {{call}};
            moved = plain;
            return result;
        }
        """);

    [Theory]
    [InlineData("GroupBy(w => w.Length).ToDictionary(g => g.Key, g => g.Count())", "g => g.Value)")]
    [InlineData("GroupBy(w => w[0]).OrderByDescending(g => g.Count()).Take(2).Select(g => g.Key)", "CountBy(")]
    [InlineData("GroupBy(w => w.Length).Any(g => g.Count() > 1)", "Any(g => g.Value > 1)")]
    [InlineData(
        "GroupBy(w => w.Trim(), StringComparer.OrdinalIgnoreCase).Select(g => new { g.Key, N = g.Count() })",
        "CountBy(w => w.Trim(), StringComparer.OrdinalIgnoreCase)")]
    public Task Counts_by_key(string chain, string expected) =>
        Fixes($"public static object F(string[] words) => words.{chain};", expected);

    [Fact]
    public Task Leaves_a_key_that_may_be_null_for_review() => Suggests(
        "public static object F(string[] words) => words.GroupBy(w => w).Max(g => g.Count());", "null", "CountBy");

    [Theory]
    [InlineData("GroupBy(w => w.Length).Select(g => g.Key)")]
    [InlineData("GroupBy(w => w.Length).Select(g => g.Count() + g.First())")]
    [InlineData("GroupBy(w => w.Length).Select(g => g.Count(w => w == \"\"))")]
    [InlineData("GroupBy(w => w.Length).Where(g => g.Count() > 1)")]
    [InlineData("GroupBy(w => w.Length).OrderBy(g => g.Count()).First()")]
    [InlineData("GroupBy(w => w.Length).ToDictionary(g => g.Count())")]
    [InlineData("GroupBy(w => w.Length, w => w[0]).Select(g => g.Count())")]
    [InlineData("GroupBy(w => w.Length).Select((IGrouping<int, string> g) => g.Count())")]
    [InlineData("GroupBy(w => w?.Length).Select(g => g.Count())")]
    public Task Ignores_groups_that_are_needed(string chain) =>
        Ignores($"public static object F(string[] words) => words.{chain};");

    [Fact]
    public Task Ignores_groups_whose_pairs_another_extension_would_take() => Ignores("""
        public static int Max<T>(this IEnumerable<KeyValuePair<T, int>> all, Func<KeyValuePair<T, int>, int> f) => 0;
        public static int F(int[] a) => a.GroupBy(x => x).Max(g => g.Count());
        """);

    [Fact]
    public Task Ignores_groups_before_NET_9() => Ignores(
        new Fixture("public static int F(int[] a) => a.GroupBy(x => x).Max(g => g.Count());")
        {
            Frameworks = ["net10.0", "net8.0"],
        });
}
