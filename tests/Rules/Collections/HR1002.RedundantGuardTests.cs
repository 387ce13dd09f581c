namespace Headroom.Tests.Collections;

public sealed class RedundantGuardTests() : RuleTests("HR1002")
{
    [Theory]
    [InlineData("List<int> list", "if (list.Contains(k)) list.Remove(k);", "{ list.Remove(k); return")]
    [InlineData("HashSet<int> s", "if (!s.Contains(k)) { _ = s.Add(k); k++; }", "if (s.Add(k)) { k++; }")]
    [InlineData("HashSet<int> s", "if (k < 0 || s.Contains(k)) return 0; s.Add(k);", "if (k < 0 || !s.Add(k)) return")]
    [InlineData("HashSet<int> s", "if (k % 2 == 1 && !s.Contains(k)) s.Add(k);", "if (k % 2 == 1) s.Add(k);")]
    [InlineData("HashSet<int> s", "if (k == 1) return s.Contains(k) && s.Remove(k);", "return s.Remove(k);")]
    [InlineData("Dictionary<int, int> d", "if (d.ContainsKey(k) == false) d[k] = d.Count;", "d.TryAdd(k, d.Count);")]
    [InlineData("Dictionary<int, int> d", "if (!d.TryGetValue(k, out _)) d.Add(k, 1);", "d.TryAdd(k, 1);")]
    [InlineData(
        "Dictionary<int, int> d",
        "if (d.TryGetValue(k, out int v)) { d.Remove(k); return v; }",
        "if (d.Remove(k, out int v)) { return v; }")]
    [InlineData(
        "IDictionary<int, int> d",
        "if (d.ContainsKey(k)) d[k] = k + 1; else d.Add(k, k + 1);",
        "{ d[k] = k + 1; return")]
    public Task Lets_the_collection_decide(string parameter, string body, string expected) =>
        Fixes($"public static object F({parameter}, int k) {{ {body} return k; }}", expected);

    [Fact]
    public async Task Follows_the_collection_and_the_value() => Assert.DoesNotContain("Contains", await Fixes(
        """
        public sealed class Row { public int Id = 1; public string Name { get; set; } = "n"; }
        static readonly ISet<int> Known = new HashSet<int>();
        public static void Rows(Dictionary<int, string> names, bool b)
        {
            var row = b ? new Row() : null;
            if (!names.ContainsKey(row.Id)) names.Add(row.Id, row.Name);
        }
        public static bool Result(HashSet<int> set) { if (set.Contains(1)) return set.Remove(1); return false; }
        public static int Field(int x) { if (!Known.Contains(x)) Known.Add(x); return Known.Count; }
        public static object Sorted(int[] xs)
        {
            var set = new SortedSet<int>();
            foreach (int x in xs) if (!set.Contains(x)) set.Add(x);
            return set.ToArray();
        }
        public static object Distinct(HashSet<int> seen, int[] xs)
        {
            var kept = new List<int>();
            foreach (int x in xs)
            {
                if (!seen.Contains(x))
                {
                    kept.Add(x);
                    seen.Add(x);
                }
            }

            return kept;
        }
        """,
        "names.TryAdd(row.Id, row.Name);",
        "if (set.Remove(1)) return true;",
        "if (seen.Add(x))\n{\nkept.Add(x);\n}"));

    [Fact]
    public Task Drops_a_branch_that_is_left_empty() => Fixes(
        """
        public static void Remove(Dictionary<int, int> d, int k)
        {
            // above
            if (d.ContainsKey(k))
            {
                d.Remove(k); // beside
            }
        }

        public static int Flip(Dictionary<int, int> d, int k, int n)
        {
            if (!d.ContainsKey(k))
            {
                d.Add(k, n); // new
            }
            else
            {
                n++; // known
            }

            return n;
        }

        public static int Else(HashSet<int> set, int n)
        {
            if (set.Contains(n))
                n++; // again
            else
                set.Add(n); // first
            return n;
        }

        public static int Dangling(HashSet<int> set, int n)
        {
            if (n > 1)
                if (set.Contains(n)) n++; else set.Add(n);
            else
                n--;
            return n;
        }
        """,
        "// above\nd.Remove(k); // beside\n}",
        "if (!d.TryAdd(k, n))\n{\nn++; // known",
        "// first\nif (!set.Add(n))\nn++; // again\nreturn n;");

    [Theory]
    [InlineData("SortedSet<int> d", "if (!d.Contains(k)) d.Add(k);", "ends its enumerations", "{ d.Add(k); }")]
    [InlineData("HashSet<int> d, Action log", "if (!d.Contains(k)) { log(); d.Add(k); }", "'log()'", "if (d.Add(k))")]
    [InlineData(
        "Dictionary<int, int> d, int[] a",
        "if (!d.ContainsKey(k)) d.Add(k, a[k]);",
        "'a[k]' may throw",
        "d.TryAdd(k, a[k]);")]
    [InlineData(
        "HashSet<int> d, List<int> kept",
        "if (!d.Contains(k)) { kept.Add(k); d.Add(k); }",
        "'kept.Add(k)' may throw",
        "if (d.Add(k))")]
    public Task Suggests_when_the_call_may_behave_differently(
        string parameters, string body, string reason, string expected) =>
        Suggests($"static void F({parameters}, int k) {{ {body} }}", reason, expected);

    [Theory]
    [InlineData("if (!d.ContainsKey(k)) d.Add(k, k.Length);", "'k.Length' may throw")]
    [InlineData("if (d.ContainsKey(k)) d[k] = k.Length; else d.Add(k, k.Length);", "would run before the lookup")]
    [InlineData("if (d.ContainsKey(k)) d[k] = 9 / n; else d.Add(k, 9 / n);", "would run before the lookup")]
    public Task Suggests_when_the_value_may_throw_ahead_of_a_null_key(string body, string reason) =>
        Suggests($"static void F(Dictionary<string, int> d, string k, int n) {{ {body} }}", reason);

    [Fact]
    public Task Leaves_a_call_that_a_view_of_the_collection_would_see() => Leaves("""
        static int F(int k)
        {
            var d = new Dictionary<int, int>();
            var keys = d.Keys;
            if (!d.ContainsKey(1)) { k = keys.Count; d.Add(1, 2); }
            return k;
        }
        """);

    [Theory]
    [InlineData("List<int> list", "if (!list.Contains(1)) list.Add(1);")]
    [InlineData("Dictionary<int, List<int>> d", "if (!d.ContainsKey(1)) d.Add(1, new List<int>());")]
    [InlineData("Dictionary<int, object> d", "if (!d.ContainsKey(1)) d.Add(1, n);")]
    [InlineData("Dictionary<int, int> d, Func<int> f", "if (!d.ContainsKey(1)) d.Add(1, f());")]
    [InlineData("Dictionary<int, int> d", "if (!d.ContainsKey(1)) { n++; d.Add(1, n); }")]
    [InlineData("Dictionary<int, int> d", "if (!d.ContainsKey(1)) d.Add(1, 2); n = d[1];")]
    [InlineData("Dictionary<int, int> d", "if (!d.ContainsKey(1)) unchecked { d.Add(1, n * n); }")]
    [InlineData("Dictionary<int, int> d", "if (d.ContainsKey(1)) checked { d[1] = -n; } else checked { d[1] = -n; }")]
    [InlineData("IDictionary<int, int> d", "if (!d.ContainsKey(1)) d.Add(1, 2);")]
    [InlineData("IDictionary<int, int> d", "if (d.ContainsKey(1)) d.Remove(1);")]
    [InlineData("HashSet<int> a, HashSet<int> b", "if (a.Contains(1)) b.Remove(1);")]
    [InlineData("HashSet<int> s", "if (s.Contains(1)) s.Remove(2); if (s.Contains(1)) s.Add(1);")]
    [InlineData("HashSet<int> s", "if (!s.Contains(1) && n > 0) s.Add(1);")]
    [InlineData("HashSet<int> s", "if (n > 0 || !s.Contains(2)) { s.Add(2); n++; }")]
    [InlineData("HashSet<int> s", "if (!s.Contains(1)) { n = s.Count; s.Add(1); }")]
    [InlineData("HashSet<int> s", "if (!s.Contains(1)) { if (n > 0) return; s.Add(1); }")]
    public Task Ignores_guards_that_are_needed_or_cheaper(string parameters, string body) =>
        Ignores($"static void F({parameters}, int n) {{ {body} }}");

    [Fact]
    public Task Uses_only_what_every_target_has() => Fixes(
        new("""
            public static void F(Dictionary<int, int> d, int k)
            {
                if (!d.ContainsKey(k)) d.Add(k, 1);
                if (d.ContainsKey(0)) d.Remove(0);
            }
            """)
        { Frameworks = ["net10.0", "netstandard2.0"] },
        "if (!d.ContainsKey(k)) d.Add(k, 1);\nd.Remove(0);");
}
