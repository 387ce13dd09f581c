using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Collections;

public sealed class DoubleLookupTests() : RuleTests("HR1001")
{
    private const string Shapes = """
        public static int If(Dictionary<string, int> prices, string item)
        {
            if (prices.ContainsKey(item)) return prices[item];
            return -1;
        }
        public static int Exit(Dictionary<int, int> costs, int k)
        {
            if (!costs.ContainsKey(k) || costs[k] < 0) throw new ArgumentException();
            return costs[k] * costs[k];
        }
        public static int Else(Dictionary<int, int> ages, int k)
        {
            if (ages.ContainsKey(k) == false) return 0; else return ages[k];
        }
        public static object Hint(IDictionary<string, string> hints) =>
            hints == null || !hints.ContainsKey("a") ? "" : (object)hints["a"];
        public static bool Chain(IReadOnlyDictionary<int, int> sizes, int k) =>
            k > 0 && sizes.ContainsKey(k) && (sizes[k]) > 1;
        public static int Loops(Dictionary<int, int> parents, Dictionary<int, int> links, int k)
        {
            int n = 0;
            while (n++ < 9 && parents.ContainsKey(k)) k = parents[k];
            for (; n < 19 && links.ContainsKey(k); k = links[k]) n++;
            return k;
        }
        public static int Until(Dictionary<int, string> names, int k)
        {
            names[50] = "x";
            while (!names.ContainsKey(k)) k++;
            return names[k].Length;
        }
        public static int Later(Dictionary<int, string> words, int k)
        {
            if (k < 0) return 0; else if (!words.ContainsKey(k)) return 1;
            return words[k].Length;
        }
        public static int[] Lambda(Dictionary<int, int> ranks, int[] keys) =>
            keys.Select(k => ranks.ContainsKey(k) ? ranks[k] : 0).ToArray();
        public static int[] Query(Dictionary<int, int> ranks, int[] keys) =>
            (from k in keys select ranks.ContainsKey(k) ? ranks[k] : 0).ToArray();
        public static int Section(Dictionary<int, int> slots, int k)
        {
            switch (k)
            {
                case 0: if (slots.ContainsKey(k)) return slots[k]; break;
                case 1: if (!slots.ContainsKey(k)) break; return slots[k];
                case int n when slots.ContainsKey(n): return slots[n];
            }

            return 0;
        }
        private static readonly SortedDictionary<int, int> Limits = new SortedDictionary<int, int> { { 1, 2 } };
        private static readonly int Limit = Limits.ContainsKey(1) ? Limits[1] : 0;
        public static int Initializer() => Limit;
        public static int Flag(Dictionary<int, int> bonuses, int k)
        {
            bool lacks = !bonuses.ContainsKey(k);
            if (k == 3) return bonuses[k];
            return lacks ? 0 : bonuses[k];
        }
        public static bool Kept(Dictionary<int, int> steps)
        {
            bool isLong = steps.ContainsKey(1) && steps[1] > 2;
            return isLong;
        }
        public static int Checked(Dictionary<int, int> sums, int k)
        {
            if (!sums.ContainsKey(k)) sums[k] = checked(k + int.MaxValue);
            return sums[k];
        }
        public static int Group(Dictionary<int, List<int>> groups, int k)
        {
            if (!groups.ContainsKey(k))
                groups.Add(k, new List<int>()); // first
            groups[k].Add(k);
            return groups[k].Count;
        }
        public static int Copy(Dictionary<int, string> labels, int k)
        {
            if (labels.ContainsKey(k))
            {
                string text = labels[k]; // copied
                return text.Length;
            }

            return 0;
        }

        """;

    [Fact]
    public async Task Fixes_each_kind_of_guard_in_CSharp_7_3() => Assert.DoesNotContain("ContainsKey", await Fixes(
        new(Shapes) { Frameworks = ["netstandard2.0", "net10.0"] },
        "if (prices.TryGetValue(item, out var price)) return price;",
        "return cost * cost;",
        "if (k == 3) return bonuses[k];\nreturn lacks ? 0 : ",
        "sizes.TryGetValue(k, out var size) && size > 1",
        "string name;\nwhile (!names.TryGetValue(k, out name))",
        "{\ngroup = new List<int>();\ngroups.Add(k, group); // first\n}\ngroup.Add(k);\nreturn group.Count;",
        "labels.TryGetValue(k, out string text)"));

    [Fact]
    public async Task Adds_no_nullable_warning_on_any_target() => Assert.DoesNotContain("ContainsKey", await Fixes(
        new(Shapes + """
            static T Generic<T>(Dictionary<int, T> items, T other)
            {
                if (items.ContainsKey(1)) { T first = items[1]; return first; }
                return other;
            }
            public static int Maybe(Dictionary<int, string>? names) =>
                names?.ContainsKey(1) == true ? names[1].Length : 0;
            public static int Arm(Dictionary<int, string> names, int k) =>
                k switch { > 0 when names.ContainsKey(k) => names[k].Length, _ => 0 };
            """)
        { Frameworks = ["net10.0", "netstandard2.0"], Nullable = true, Language = LanguageVersion.CSharp10 },
        "string? name;",
        "labels.TryGetValue(k, out string? text)"));

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public Task Spells_out_updates(bool isChecked) => Fixes(
        new("""
            public static void Count(Dictionary<int, int> counts, Dictionary<int, int> totals, int k, int n)
            {
                if (counts.ContainsKey(k)) counts[k]++; else counts[k] = 1;
                if (totals.ContainsKey(k)) totals[k] -= n - totals[k];
            }
            public static void Others(Dictionary<int, byte> levels, Dictionary<int, string> notes, int k)
            {
                if (levels.ContainsKey(k)) levels[k] += 200;
                if (notes.ContainsKey(k)) notes[k] += k + 1;
            }
            public static int Prefix(Dictionary<int, int> ids, int k) => ids.ContainsKey(k) ? 2 * ++ids[k] : 0;
            public static int Postfix(Dictionary<int, int> ids, int k) => ids.ContainsKey(k) ? ids[k]++ : 0;
            public static void Seeded(Dictionary<int, int> hits, Dictionary<int, int> credits, int k, int n)
            {
                if (!hits.ContainsKey(k)) { hits.Add(k, 0); } hits[k]++;
                if (!credits.ContainsKey(k)) credits[k] = int.MaxValue; credits[k] += n;
            }
            """)
        { Checked = isChecked },
        "counts[k] = count + 1;",
        "totals[k] = total - (n - total);",
        "levels[k] = (byte)(level + 200);",
        "notes[k] = note + (k + 1);",
        "2 * (ids[k] = id + 1)",
        "ids.ContainsKey(k) ? ids[k]++",
        isChecked ? "hits[k] = hit + 1;" : "hits.TryGetValue(k, out var hit); hits[k] = hit + 1;",
        isChecked ? "{ credit = int.MaxValue; credits[k] = credit; }" : "int.MaxValue; credits[k] = credit + n;");

    [Fact]
    public Task Replaces_the_reads_that_are_safe() => Fixes(
        """
        struct Ticket { int n; public int Next() => ++n; }
        sealed class Row { public int Cost { get; set; } }
        readonly record struct Cell(int X, string Y);
        sealed class Node
        {
            readonly int id;
            public Node(int id) { this.id = id; }
            public LinkedList<int> Links { get; } = new();
        }
        static int Built(Dictionary<Cell, int> marks, Cell c, List<object> made)
        {
            if (!marks.ContainsKey(c)) return 0;
            made.Add(new Node(1));
            return marks[c];
        }
        static void Bump(Dictionary<int, int> d) => d[1]++;
        public static int Call(Dictionary<int, int> costs)
        {
            if (!costs.ContainsKey(1)) return 0;
            int n = costs[1] + 1; Bump(costs); return n + costs[1];
        }
        public static int Branch(Dictionary<int, int> ages, bool b)
        {
            if (!ages.ContainsKey(1)) return 0;
            if (b) { Bump(ages); return 1; }
            return ages[1];
        }
        public static int Struct()
        {
            var tickets = new Dictionary<int, Ticket> { [1] = default };
            return tickets.ContainsKey(1) ? tickets[1].Next() + tickets[1].Next() : 0;
        }
        public static int Deferred(Dictionary<int, int> sizes)
        {
            if (!sizes.ContainsKey(1)) return 0;
            Func<int> f = () => sizes[1]; sizes[1] += 2;
            return f();
        }
        public static int Initializer(Dictionary<int, int> rates) =>
            rates.ContainsKey(1) ? new Row { Cost = rates[1] }.Cost : 0;
        public static string Append(Dictionary<int, int> ranks, StringBuilder text)
        {
            if (ranks.ContainsKey(1)) text.Append('a').Append($"x{ranks[1]}");
            return text.ToString();
        }
        """,
        "int n = cost + 1; Bump(costs); return n + costs[1];",
        "return age;",
        "return mark;",
        "ticket.Next() + tickets[1].Next()",
        "() => sizes[1]; sizes[1] = size + 2;",
        "Cost = rate",
        "x{rank}");

    [Fact]
    public Task Gives_each_implicit_call_on_a_struct_its_own_copy() => Fixes(
        """
        struct Ticket { int n; public IEnumerator<int> GetEnumerator() => new List<int> { ++n }.GetEnumerator(); }
        public static int[] F()
        {
            var tickets = System.Collections.Immutable.ImmutableDictionary<int, Ticket>.Empty.Add(1, default);
            if (!tickets.ContainsKey(1)) return [];
            return [.. tickets[1], .. tickets[1]];
        }
        """,
        "[.. ticket, .. tickets[1]]");

    [Fact]
    public async Task Settles_nested_and_neighbouring_sites() => Assert.DoesNotContain("ContainsKey", await Fixes(
        """
        static readonly Dictionary<int, long> Memo = new();
        static long Fib(int n)
        {
            if (!Memo.ContainsKey(n)) Memo[n] = n < 2 ? 1 : Fib(n - 1) + Fib(n - 2);
            return Memo[n];
        }
        public static long Memoised() => Fib(20);
        public static int Path(Dictionary<int, int> a, Dictionary<int, int> b, int k) =>
            a.ContainsKey(k) && b.ContainsKey(a[k]) ? b[a[k]] : 0;
        public static int Twice(Dictionary<int, int> d, int k)
        {
            if (d.ContainsKey(k)) { var x = d[k]; k += x; }
            if (d.ContainsKey(k)) { var x = d[k]; k -= x; }
            return k;
        }
        public static object Grid(int x, int y)
        {
            var rows = new Dictionary<int, Dictionary<int, int>>();
            if (!rows.ContainsKey(x)) rows[x] = new();
            if (!rows[x].ContainsKey(y)) rows[x][y] = 0;
            rows[x][y]++;
            return rows;
        }
        """));

    [Fact]
    public Task Names_the_value_after_the_code() => Fixes(
        """
        public enum Hint { TRY_HARDER }
        static object Constant(Dictionary<Hint, object> hints) =>
            hints.ContainsKey(Hint.TRY_HARDER) ? hints[Hint.TRY_HARDER] : null;
        public static int By(Dictionary<int, int> agesById, int id) => agesById.ContainsKey(id) ? agesById[id] : 0;
        public static int To(Dictionary<int, int> idToRank, int id) => idToRank.ContainsKey(key: id) ? idToRank[id] : 0;
        static int Many(Dictionary<int, List<string>> wordsByLength) =>
            wordsByLength.ContainsKey(1) ? wordsByLength[1].Count : 0;
        static int ByKey(Dictionary<int, Queue<int>> levels, int level) =>
            levels.ContainsKey(level) ? levels[level].Count : 0;
        static Uri Type(System.Collections.Concurrent.ConcurrentDictionary<int, Uri> cache) =>
            cache.ContainsKey(1) ? cache[1] : null;
        static int Plain(System.Collections.Immutable.ImmutableDictionary<int, int> map, Action other)
        {
            if (!map.ContainsKey(1)) return 0;
            other();
            return map[1];
        }
        """,
        "out var tryHarder",
        "out var age",
        "(key: id, value: out var rank)",
        "out var words",
        "out var queue",
        "out var uri",
        "return value;");

    [Theory]
    [InlineData("Refresh(); return d[k];", "'Refresh()' may change the entry")]
    [InlineData("other[k] = 0; return d[k];", "'other[k] = 0' may change the entry")]
    [InlineData("int n = 0; while (n < 3) { n += 1 + Math.Abs(d[k]); Refresh(); } return n;", "'Refresh()'")]
    [InlineData("try { if (k > 0) { Refresh(); throw new Exception(); } } catch { return d[k]; }", "'Refresh()'")]
    [InlineData("return new Loud { Value = d[k] }.Value;", "'new Loud")]
    [InlineData("lock (other) return d[k];", "'lock (other)")]
    [InlineData("\n#if OTHER\nRefresh();\n#endif\nreturn d[k];", "#if")]
    public Task Suggests_when_the_entry_may_change(string body, string reason) => Suggests(
        $$"""
        sealed class Loud { public int Value; public Loud() => Refresh(); }
        static void Refresh() { }
        static int F(Dictionary<int, int> d, Dictionary<int, int> other, int k)
        {
            if (d.ContainsKey(k)) { {{body}} }
            return 0;
        }
        """,
        reason,
        "d.TryGetValue(k, out var value)");

    [Theory]
    [InlineData("IDictionary<int, int>", "while (d[1] == 0) { }", "may wait for another thread")]
    [InlineData("ConcurrentDictionary<int, int>", "while (d[1] == 0) { }", "may wait for another thread")]
    [InlineData("ConcurrentDictionary<int, int>", "if (d.ContainsKey(2)) return d[1];", "'d.ContainsKey(2)'")]
    [InlineData("IReadOnlyDictionary<int, int>", "list[0] = 1; return d[1];", "'list[0] = 1'")]
    [InlineData("IReadOnlyDictionary<int, int>", "array[0] = 1; return d[1];", "'array[0] = 1'")]
    public Task Suggests_when_a_thread_or_an_adapter_may_change_it(string type, string body, string reason) => Suggests(
        $$"""
        using System.Collections.Concurrent;
        using System.Collections.Generic;

        static class Reader
        {
            static int F({{type}} d, List<int> list, int[] array) { if (d.ContainsKey(1)) { {{body}} } return 0; }
        }
        """,
        reason);

    [Fact]
    public Task Leaves_keys_and_dictionaries_that_may_be_others() => Leaves("""
        sealed record Cell { public int X; }
        class Holder { public virtual Dictionary<int, int> Map => new(); }
        static Dictionary<int, int> shared = new();
        static int Swap() { shared = new(); return 1; }
        static int Key(Dictionary<Cell, int> d, Cell c) { if (!d.ContainsKey(c)) return 0; c.X++; return d[c]; }
        static int View(Dictionary<int, int> d)
        {
            var view = new System.Collections.ObjectModel.ReadOnlyDictionary<int, int>(d);
            if (!view.ContainsKey(1)) return 0;
            d[1] = 7;
            return view[1];
        }
        static int Property(Holder h) => h.Map.ContainsKey(1) ? h.Map[1] : 0;
        static int Seed() { if (!shared.ContainsKey(1)) shared[1] = Swap(); return shared[1]; }
        static async Task<int> Await(Dictionary<int, int> d)
        {
            if (!d.ContainsKey(1)) return 0;
            await Task.Yield();
            return d[1];
        }
        static IEnumerable<int> Yield(Dictionary<int, int> d)
        {
            if (d.ContainsKey(1)) { yield return 0; yield return d[1]; }
        }
        """);

    [Theory]
    [InlineData("return d.ContainsKey(1) || b ? d[1] : 0;")]
    [InlineData("return !d.ContainsKey(1) ? d[1] : 0;")]
    [InlineData("if (!d.ContainsKey(1)) k++; return d[1] + k;")]
    [InlineData("if (!d.ContainsKey(k)) return 0; k++; return d[k];")]
    [InlineData("IDictionary<int, int> e = d; if (!e.ContainsKey(1)) return 0; e[1] = 2; return e[1];")]
    [InlineData("var keys = new Queue<int>(); return d.ContainsKey(keys.Dequeue()) ? d[keys.Dequeue()] : 0;")]
    [InlineData("if (b) goto read; if (!d.ContainsKey(1)) return 0; read: return d[1];")]
    [InlineData("while (!d.ContainsKey(k)) if (k++ > 9) break; return d[k];")]
    [InlineData("if (d.ContainsKey(1)) d[1] = 2; return 0;")]
    [InlineData("if (d.ContainsKey(1)) ArgumentOutOfRangeException.ThrowIfZero(d[1]); return 0;")]
    public Task Ignores_reads_that_the_test_does_not_cover(string body) =>
        Ignores($"static int F(Dictionary<int, int> d, int k, bool b) {{ {body} }}");

    [Fact]
    public Task Ignores_a_class_that_hides_the_dictionarys_members() => Ignores("""
        sealed class Trimmed : Dictionary<int, string> { public new string this[int k] => base[k].Trim(); }
        sealed class Hiding : Dictionary<int, int> { public new bool TryGetValue(int k, out int v) => (v = k) > 0; }
        static string Indexer(Trimmed d) => d.ContainsKey(1) ? d[1] : "";
        static int Hidden(Hiding d) => d.ContainsKey(1) ? d[1] : 0;
        """);

    [Fact]
    public Task Ignores_a_reference_to_an_entry() => Ignores("""
        static ref readonly int F(System.Collections.Frozen.FrozenDictionary<int, int> d, in int other)
        {
            if (d.ContainsKey(1)) return ref d[1];
            return ref other;
        }
        """);
}
