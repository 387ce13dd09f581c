namespace Headroom.Tests.Collections;

public sealed class EntryUpdateTests() : RuleTests("HR1003")
{
    private const string Find = "CollectionsMarshal.GetValueRefOrAddDefault";

    private static readonly string[] Tallies =
    [
        "if (d.ContainsKey(k)) d[k]++; else d[k] = 1;",
        "if (!d.ContainsKey(k)) { d.Add(k, n); } else { d[k] = d[k] + n; }",
        "if (!d.ContainsKey(k)) d.Add(k, 0); d[k] += n;",
        "if (d.TryGetValue(k, out int v)) d[k] = v + 1; else d.Add(k, 1);",
        "d.TryGetValue(k, out var v); d[k] = n + v;",
        "d.TryGetValue(k, out var v); d[k] = ++v;",
        "d[k] = d.GetValueOrDefault(k) + n;",
        "d[k] = d.ContainsKey(k) ? d[k] + 1 : 1;",
        "d[k] = (d.TryGetValue(k, out var v) ? v : 0) | n;",
        "int v = d.GetValueOrDefault(k, 0); d[k] = v + n;",
        "d.TryAdd(k, 0); d[k]++;",
        "if (!d.TryAdd(k, n)) d[k] += n;",
    ];

    private static readonly string[] Updates =
    [
        "if (!d.ContainsKey(k)) d.Add(k, 100); d[k] -= n;",
        "if (d.ContainsKey(k)) d[k] *= 2; else d[k] = n;",
        "if (!d.TryGetValue(k, out var best) || n > best) d[k] = n;",
        "d.TryGetValue(k, out int v); d[k] = v + 1; n = v;",
        "d.TryGetValue(k, out int v); v++; d[k] = v; n = v;",
        "d.TryGetValue(k, out n); d[k] = n / 2;",
        "if (!d.TryGetValue(k, out int v)) { v = n; d[k] = v; } d.Clear(); n = v;",
        "d[k] = Math.Max(d.GetValueOrDefault(k, -5), n);",
        "if (!d.TryAdd(k, 7)) d[k] /= 2;",
        "d.TryAdd(k, 7); d[k] = d[k] - n * 2;",
        "if (!d.TryGetValue(k, out int v)) { v = 4; d[k] = v; } (d[k], n) = (9, 1); n = v;",
        "if (d.TryGetValue(k, out int v)) d[k] = checked(v + int.MaxValue); else d[k] = int.MaxValue;",
        "if (!d.ContainsKey(k)) { d.Add(k, 3); return 0; } d[k] += n;",
        "if (!d.ContainsKey(k)) d[k] = 3; d[k]++; for (int i = 50; i < 99; i++) d[i] = i; d[k]++;",
        "if (d.TryGetValue(k, out var v)) return v; d[k] = n;",
    ];

    public static string Methods(IEnumerable<string> bodies) => string.Join("\n", bodies.Select((body, i) => $$"""
        public static int F{{i}}(Dictionary<int, int> d, int k, int n)
        {
            {{body}}
            return n;
        }
        """));

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task Makes_a_tally_one_statement(bool isChecked)
    {
        string text = await Fixes(
            new(Methods(Tallies)) { Checked = isChecked },
            $"{Find}(d, k, out _)++;",
            $"{Find}(d, k, out _) += n;",
            "out _) |= n;");
        Assert.Equal(Tallies.Length, text.Split($"        {Find}").Length - 1);
        Assert.DoesNotContain("d[k]", text);
    }

    [Fact]
    public async Task Keeps_other_updates_in_their_shape()
    {
        string text = await Fixes(
            Methods(Updates),
            $"ref int value = ref {Find}(d, k, out bool exists);\nif (!exists) value = 100; value -= n;",
            "if (!exists || n > best) best = n;",
            "value -= n * 2;",
            "int v = entry; entry = v + 1; n = v;",
            "d[i] = i; d[k]++;");
        Assert.Equal(Updates.Length, text.Split(Find).Length - 1);
    }

    [Fact]
    public Task Handles_other_values_and_places() => Fixes(
        new("""
            public static void Group(Dictionary<int, List<int>> groups, int k)
            {
                if (!groups.TryGetValue(k, out var group))
                {
                    group = new List<int>(); // first
                    groups[k] = group;
                }

                group.Add(k);
            }
            public static void Join(Dictionary<int, string> notes, int[] keys)
            {
                foreach (int k in keys)
                    if (notes.ContainsKey(k)) notes[k] += notes[k].Length; else notes[k] = "";
            }
            public static void Signed(Dictionary<int, double> sums, int k, double x)
            {
                if (sums.ContainsKey(k)) sums[k] += x; else sums[k] = x;
            }
            public static void Money(Dictionary<int, decimal> sums, int k, decimal x) =>
                sums[k] = (sums.ContainsKey(k) ? sums[k] : 0) + x;
            public static async Task Later(Dictionary<int, int> d)
            {
                await Task.Yield();
                d[1] = d.GetValueOrDefault(1) + 1;
            }
            public static object Parsed(string[] texts)
            {
                var sums = new Dictionary<int, int>();
                for (int i = 0; i < texts.Length; i++)
                {
                    try { sums[i] = sums.GetValueOrDefault(i) + int.Parse(texts[i]); } catch (FormatException) { }
                }

                return sums;
            }
            """)
        { Nullable = true, Frameworks = ["net8.0"] },
        $"ref var group = ref {Find}(groups, k, out bool exists)!;",
        "if (!exists)\n{\ngroup = new List<int>(); // first\n}",
        "if (exists) sum += x; else sum = x;",
        $"=>\n{Find}(sums, k, out _) += x;",
        "int amount = int.Parse(texts[i]);");

    [Fact]
    public Task Checks_a_dictionary_that_may_be_null() => Fixes(
        """
        public static void Own(Dictionary<string, int> d, string k) { if (d.ContainsKey(k)) d[k]++; else d[k] = 1; }
        public static void Extension(Dictionary<int, int> d, int k) { d[k] = d.GetValueOrDefault(k) + 1; }
        static void Private(Dictionary<int, int> made, int k) { made[k] = made.GetValueOrDefault(k) + 1; }
        public static object Caller(int k) { var d = new Dictionary<int, int>(); Private(d, k); return d; }
        """,
        "_ = d.Count;",
        "ArgumentNullException.ThrowIfNull(d);",
        $"int k) {{ {Find}(made, k, out _)++; }}");

    [Fact]
    public Task Keeps_the_overflow_check_of_a_checked_block() => Fixes(
        Methods(["d[1] = int.MaxValue; if (d.ContainsKey(k)) checked { d[k]++; } else d[k] = 1;"]),
        "checked { value++; }");

    [Fact]
    public Task Keeps_the_indexer_for_an_operator_of_the_users_own() => Fixes(
        """
        sealed class Total
        {
            public int Sum;
            public void operator +=(int n) => Sum += n;
            public static Total operator +(Total old, int n) => new() { Sum = -n };
        }
        public static int F(int k)
        {
            var totals = new Dictionary<int, Total>();
            if (!totals.TryGetValue(k, out _)) totals[k] = new Total();
            var first = totals[k];
            totals[k] += 2;
            return first.Sum;
        }
        """,
        "totals[k] += 2;");

    [Theory]
    [InlineData("d[k] = d.GetValueOrDefault(k) + f();", "'f()' may change the entry", "int amount = f();")]
    [InlineData("if (d.ContainsKey(k)) d[k]++; else d[k] = 9 / k;", "'9 / k' may throw", "value = 9 / k;")]
    [InlineData("d[9 / k] = d.GetValueOrDefault(9 / k) + 1;", "a null dictionary", "(d, 9 / k, out _)++;")]
    public Task Suggests_when_the_value_may_interfere(string body, string reason, string expected) =>
        Suggests($"static void F(Dictionary<int, int> d, int k, Func<int> f) {{ {body} }}", reason, expected);

    [Fact]
    public Task Suggests_when_the_compiler_would_warn_of_null_in_other_words() => Suggests(
        new("static void F(Dictionary<int, int>? d) { if (d.ContainsKey(1)) d[1]++; else d[1] = 1; }")
        {
            Nullable = true,
        },
        "the compiler would warn");

    [Fact]
    public async Task Needs_review_when_the_store_has_the_nullable_warning()
    {
        const string Code = "static void F(Dictionary<int, int>? d) { d[1] = (d.ContainsKey(1) ? d[1] : 0) + 1; }";
        var findings = await Product.AnalyzeAsync(Workspaces.Load(new(Code) { Nullable = true }), "HR1003");
        Assert.True(Assert.Single(findings).NeedsReview());
    }

    [Fact]
    public Task Suggests_when_code_before_the_lookup_fails_on_a_null_key() => Suggests(
        "static void F(Dictionary<string, int> d, string k) { d[k] = k.Length * d.GetValueOrDefault(k, 1); }",
        "'k.Length' may throw");

    [Theory]
    [InlineData("if (d.ContainsKey(k)) d[k]++; else d[k] = d.Count;")]
    [InlineData("if (d.ContainsKey(k)) d[k]++;")]
    [InlineData("if (!d.ContainsKey(k)) d[k] = F0(d, k - 1, n); n = d[k];")]
    [InlineData("d.TryGetValue(k, out int v); if (v > 1) d[k] = v + 1;")]
    [InlineData("d.TryGetValue(k, out int v); d.Add(k, v + 1);")]
    [InlineData("d.TryGetValue(k, out k); d[k] = 1;")]
    [InlineData("d.TryGetValue(k, out int v); d[k] = d[k] + 1;")]
    [InlineData("d.TryGetValue(k, out int v); k++; d[k] = v + 1;")]
    [InlineData("if (!d.TryGetValue(k, out int v) || v > n) d.Add(k, n);")]
    [InlineData("if (!d.ContainsKey(k)) d.Add(k, n);")]
    [InlineData("IDictionary<int, int> e = d; e[k] = e.ContainsKey(k) ? e[k] + 1 : 1;")]
    [InlineData("var on = new Dictionary<int, bool> { [k] = false }; if (!on.GetValueOrDefault(k)) on.Add(k, true);")]
    public Task Ignores_code_that_would_see_the_new_entry(string body) => Ignores(Methods([body]));

    [Fact]
    public Task Ignores_an_iterator_before_CSharp_13() => Ignores(
        new("""
            static IEnumerable<int> F(Dictionary<int, int> d) { if (!d.ContainsKey(1)) d[1] = 5; d[1]++; yield break; }
            """)
        { Frameworks = ["net8.0"] });

    [Fact]
    public Task Ignores_a_line_that_an_older_target_shares() =>
        Ignores(new(Methods(Tallies[..1])) { Frameworks = ["net10.0", "netstandard2.0"] });
}
