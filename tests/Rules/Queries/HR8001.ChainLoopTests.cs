namespace Headroom.Tests.Queries;

public sealed class ChainLoopTests() : RuleTests("HR8001")
{
    private const string Order =
        "public sealed class Order { public string Name; public int Total; public bool Paid; }\n";

    [Theory]
    [InlineData("a.Where(v => v >= k).Select(v => v * v).Sum()", "sum = checked(sum + item);")]
    [InlineData("a.Sum(v => v / 2.0)", "sum += v / 2.0;")]
    [InlineData("a.Where(v => v > 0 || v < k).Count(w => w != 1)", "if ((v > 0 || v < k) && v != 1)")]
    [InlineData("a.Select(v => v + k).Max()", "max ?? throw")]
    [InlineData("a.Select<int, long>(v => v).Where(v => v * v > k).ToList()", "long ")]
    [InlineData("a.Select(v => new int[v & 3]).ToArray()", "new int[a.Length][]")]
    [InlineData("a.Select(v => k++ + v).ToList()", "new List<int>(a.Length)")]
    [InlineData("a.Where(v => v > 0).ToHashSet()", "new HashSet<int>()")]
    [InlineData("a.All(v => v < k)", "if (v >= k)")]
    [InlineData("a.Where(k => k > 0).FirstOrDefault()", "foreach (var item in a)")]
    [InlineData("(from v in a where v > k select v * 2).ToList()", "result.Add(v * 2);")]
    [InlineData("Enumerable.Sum(a.Skip(1).ToArray(), v => v)", "in a.Skip(1).ToArray())")]
    public Task Writes_a_loop(string chain, string expected) =>
        Fixes($"public static object F(int[] a, int k)\n{{\n    return {chain};\n}}", expected);

    [Fact]
    public Task Collects_in_the_declared_local() => Fixes(
        Order + """
            public static object F(List<Order> orders, int least)
            {
                var names = orders
                    .Where(o => o.Paid) // open orders may be cancelled
                    .Where(o => o.Total >= least)
                    .Select(o => o.Name)
                    .ToList();
                var first = orders.Where(o => o.Paid).FirstOrDefault(o => o.Name is { } name && name != "");
                return (names, first);
            }
            """,
        "ArgumentNullException.ThrowIfNull(orders);\nvar names = new List<string>();",
        "Order first = null;");

    [Fact]
    public Task Flattens_rows_inside_a_larger_expression() => Fixes(
        """
        public sealed class Board(string[][] rows)
        {
            public IList<string> Pieces =>
                new System.Collections.ObjectModel.ReadOnlyCollection<string>(
                    rows.SelectMany(x => x).Where(x => x != null).ToList());

            public string Find(int length) => rows.SelectMany(row => row).First(cell => cell.Length == length);
        }

        public static object F(string[][] rows) => new Board(rows).Pieces;
        public static object G(string[][] rows, int length) => new Board(rows).Find(length);
        """,
        "foreach (var x in rows)",
        "return cell;");

    [Fact]
    public Task Filters_inside_a_foreach() => Fixes(
        """
        public static void F(List<int> items, string text, double[] reals)
        {
            foreach (int item in items.Where(x => x > 1))
            {
                // may add to the list, which both notice
                if (item == 2) items.Add(0);
            }

            if (text != "")
                foreach (char c in from letter in text where !char.IsLower(letter) select letter)
                    items.Add(c);
            foreach (var real in reals.Where(x => x < 1)) { items.Add(1); }
        }
        """,
        "if (item <= 1)",
        "if (char.IsLower(c))",
        "if (!(real < 1))");

    [Fact]
    public Task Checks_for_null_on_old_targets() => Fixes(
        new Fixture("""
            public static int F(int[][] rows, int k)
            {
                if (k > 0)
                    k += rows[0].Sum(v => v);
                return k;
            }
            """) { Frameworks = ["net10.0", "netstandard2.0"] },
        "if (row == null)");

    [Fact]
    public Task Keeps_nullable_code_clean() => Fixes(new Fixture("""
        public static object F(string?[] words)
        {
            var first = words.Where(w => w != null).Select(w => w!.Trim()).FirstOrDefault();
            var all = words.Select(w => w?.Trim()).ToArray();
            var some = words.Where(w => w != "").ToList();
            return (first?.Length, all, some);
        }
        """) { Nullable = true });

    [Fact]
    public Task Trusts_a_list_that_no_other_code_can_reach() => Fixes("""
        private static bool Test(int x) => x % 2 == 0;
        public static int F(int a)
        {
            var items = new List<int>();
            items.Add(a);
            return items.Where(x => Test(x)).Sum();
        }
        """);

    [Theory]
    [InlineData("a.Where(x => a.Remove(x)).ToList()")]
    [InlineData("a.Where(x => test(x)).ToList()")]
    public Task Leaves_a_list_that_may_change_for_review(string chain) => Suggests(
        $"static object F(List<int> a, Func<int, bool> test) => {chain};", "may change 'a'", "foreach");

    [Theory]
    [InlineData("list.Any(v => v > k)")]
    [InlineData("a.Count(v => v > 0)")]
    [InlineData("a.Sum()")]
    [InlineData("a.Select(v => 1 / v).Count()")]
    [InlineData("a.Select(v => 1 / v).Any()")]
    [InlineData("a.Select(v => 1 / v).Last()")]
    [InlineData("a.Select(v => v * 0.1f).Sum()")]
    [InlineData("a.Select(v => v * 0.1).Max()")]
    [InlineData("a.Where(v => v > 0).ToArray()")]
    [InlineData("a.Where((v, i) => v > i).ToList()")]
    [InlineData("a.Where(v => ++v > 0).ToList()")]
    [InlineData("a.Select(v => nameof(v)).ToList()")]
    [InlineData("a.Select(v => new { v }).ToList()")]
    [InlineData("a.SelectMany(v => list).ToList()")]
    [InlineData("a.AsEnumerable().Where(v => v > 0).ToList()")]
    [InlineData("a?.Where(v => v > 0).ToList()")]
    [InlineData("k > 0 ? a.Sum(v => v) : 0")]
    [InlineData("list[0] + a.Sum(v => v)")]
    [InlineData("k + a.Sum(v => k++)")]
    [InlineData("checked(a.Sum(v => v * v))")]
    [InlineData("a.Where(v => v is var w && w > 0).Count(v => v is var w && w < 9)")]
    [InlineData("new[] { \"a\" }.Where((object o) => o == (object)\"a\").ToList()")]
    [InlineData("new Func<int>(() => a.Sum(v => v))")]
    public Task Ignores_other_chains(string chain) =>
        Ignores($"public static object F(int[] a, List<int> list, int k) => {chain};");

    [Theory]
    [InlineData("foreach (int limit in a.Where(v => v > limit)) Use(limit);")]
    [InlineData("foreach (int v in a.Where(v => v > limit)) { int limit = v; Use(limit); }")]
    [InlineData("foreach (long v in a.Where(v => v * v > 0)) Use(v);")]
    [InlineData("while (a.Where(v => v > 0).Any()) a = [];")]
    [InlineData("a.Select(v => limit++).ToList();")]
    public Task Ignores_other_statements(string statement) => Ignores($$"""
        private static int limit = 1;
        private static void Use(long value) { }
        public static void F(int[] a)
        {
            {{statement}}
        }
        """);
}
