using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Collections;

public sealed class LinearSearchTests() : RuleTests("HR1006")
{
    private const string Loop = """
        public static int F(int[] ids, List<int> known)
        {
            int count = 0;
            foreach (int id in ids)
            {
                // stays
                if (known.Contains(id) || known.Contains(id + 1))
                    count++;
            }

            return count;
        }
        """;

    [Fact]
    public Task Keeps_the_exception_for_a_null_list() => Fixes(
        Loop,
        "var knownSet = known == null ? null : new HashSet<int>(known);\nforeach",
        "knownSet.Contains(id) || knownSet.Contains(id + 1)");

    [Fact]
    public Task Adds_no_nullable_warning() => Fixes(new(Loop) { Nullable = true }, "knownSet!.Contains(id)");

    [Fact]
    public Task Goes_before_the_outermost_loop_that_leaves_the_list_alone() => Fixes(
        """
        public static List<string> F(string[][] lines, string[] words)
        {
            var found = new List<string>();
            var stop = words.ToList();
            for (int i = 0; i < lines.Length; i++)
                foreach (string word in lines[i])
                    if (!stop.Contains(word)) found.Add(Upper(word));
            return found;
        }

        static string Upper(string word) => word + "!";
        """,
        "var stopSet = new HashSet<string>(stop);\nfor (");

    [Fact]
    public Task Handles_queries_that_run_at_once() => Fixes(
        """
        public static int[] Body(int[] ids, List<int> blocked) => ids.Where(id => !blocked.Contains(id)).ToArray();

        public static string Argument(int[] ids, List<int> known)
        {
            return Show(ids.Count(id => known.Contains(id)));
        }

        public static int Walked(List<string> names, string[] known)
        {
            int total = 0;
            foreach (string name in from name in names where known.Contains(name) select name)
            {
                total++;
            }

            return total;
        }

        static string Show(int count) => "" + count;
        """,
        "{\nvar blockedSet = blocked == null ? null : new HashSet<int>(blocked);\nreturn ids.Where(",
        "Show(ids.Count(id => knownSet.Contains(id)))",
        "var knownSet = new HashSet<string>(known ?? []);");

    [Theory]
    [InlineData("known = null;")]
    [InlineData("known[0] = name;")]
    public Task Sees_hidden_code_in_a_loop_over_the_query(string hidden) => Leaves(
        $$"""
        public static int F(List<string> names, string[] known)
        {
            int total = 0;
            foreach (string name in names.Where(name => known.Contains(name)))
            {
        #if OTHER
                {{hidden}}
        #endif
                total++;
            }

            return total;
        }
        """);

    [Fact]
    public Task Goes_before_the_outer_of_two_queries() => Fixes(
        "public static int F(int[][] rows, List<int> known) => rows.Count(row => row.Any(n => known.Contains(n)));",
        "return rows.Count(row => row.Any(n => knownSet.Contains(n)));");

    [Fact]
    public Task Takes_records_of_plain_values() => Fixes(
        """
        public sealed record Point(int X, string Name);
        public static int F(Point[] all, List<Point> seen) => all.Count(point => seen.Contains(point));
        """,
        "new HashSet<Point>(seen)");

    [Theory]
    [InlineData("foreach (int id in ids) if (!known.Contains(id)) other.Add(id);", "may change 'known'")]
    [InlineData("foreach (int id in ids) if (known.Contains(id)) call();", "may change 'known'")]
    [InlineData("ids.Count(id => { call(); return known.Contains(id); });", "may change 'known'")]
    [InlineData("lazy.Count(id => known.Contains(id));", "may change 'known'")]
    [InlineData("foreach (int id in lazy.Where(n => n > 0)) known.Contains(id);", "may change 'known'")]
    [InlineData("foreach (int id in ids) { other.Count(n => Clear(known)); known.Contains(id); }", "may change")]
    public Task Suggests_where_the_list_may_change(string code, string reason) => Suggests(
        $$"""
        static bool Clear(List<int> list) { list.Clear(); return true; }
        static void F(int[] ids, List<int> known, List<int> other, IEnumerable<int> lazy, Action call) { {{code}} }
        """,
        reason,
        "knownSet.Contains(id)");

    [Theory]
    [InlineData("class Item { }")]
    [InlineData("sealed record Item { public int Size { get; set; } }")]
    [InlineData("sealed record Item(int Size) { public override int GetHashCode() => Environment.TickCount; }")]
    public Task Suggests_where_hash_codes_are_unknown(string item) => Suggests(
        $"{item}\nstatic int F(Item[] all, List<Item> seen) => all.Count(x => seen.Contains(x));",
        "hash codes");

    [Fact]
    public Task Suggests_where_linq_searches_an_array_that_may_be_null() => Suggests(
        new("static int F(int[] ids, int[] known) => ids.Count(id => known.Contains(id));")
        {
            Language = LanguageVersion.CSharp12,
        },
        "may be null");

    [Theory]
    [InlineData("known.Contains(1);")]
    [InlineData("foreach (int id in ids) if (!known.Contains(id)) known.Add(id);")]
    [InlineData("foreach (int id in ids) { known.Contains(id); known = new(); }")]
    [InlineData("foreach (int id in ids) { var own = ids.ToList(); own.Contains(id); }")]
    [InlineData("int[] few = { 1, 2, 3 }; foreach (int id in ids) few.Contains(id);")]
    [InlineData("var later = ids.Where(id => known.Contains(id));")]
    [InlineData("foreach (int id in ids) { Func<bool> later = () => known.Contains(id); }")]
    [InlineData("for (int i = 0; i < 2; i++) known.Contains(i);")]
    [InlineData("foreach (int id in ids) known.Contains(id, EqualityComparer<int>.Default);")]
    [InlineData("foreach (var sku in skus) skus.Contains(sku);")]
    public Task Ignores_other_searches(string code) => Ignores(
        $$"""
        sealed class Sku : IEquatable<Sku> { public bool Equals(Sku other) => true; }
        static void F(int[] ids, List<int> known, List<Sku> skus) { {{code}} }
        """);
}
