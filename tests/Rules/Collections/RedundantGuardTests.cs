namespace Headroom.Tests.Collections;

public sealed class RedundantGuardTests() : RuleTests("HR1002")
{
    [Fact]
    public async Task Lets_the_collection_decide() => Assert.DoesNotContain("Contains", await Fixes(
        """
        public sealed class Row { public int Id = 1; public string Name { get; set; } = "n"; }
        static readonly ISet<int> Known = new HashSet<int>();
        public static void Remove(Dictionary<int, int> d, int k)
        {
            // above
            if (d.ContainsKey(k))
            {
                d.Remove(k); // beside
            }
        }
        public static void Item(List<int> list, int x) { if (list.Contains(x)) list.Remove(x); }
        public static int More(HashSet<int> set, int x) { if (!set.Contains(x)) { _ = set.Add(x); return 1; } else return 2; }
        public static int Exit(HashSet<int> seen, int x) { if (x < 0 || seen.Contains(x)) return 0; seen.Add(x); return seen.Count; }
        public static void Chain(HashSet<int> odd, int x) { if (x % 2 == 1 && !odd.Contains(x)) odd.Add(x); }
        public static void Store(Dictionary<int, int> ids, int k) { if (ids.ContainsKey(k) == false) ids[k] = ids.Count; }
        public static void Length(Dictionary<string, int> sizes, string w) { if (!sizes.TryGetValue(w, out _)) sizes.Add(w, w.Length); }
        public static object Rows(Dictionary<int, string> names, bool b) { var row = b ? new Row() : null; if (!names.ContainsKey(row.Id)) names.Add(row.Id, row.Name); return names; }
        public static bool Both(HashSet<int> set, int x) => set.Contains(x) && set.Remove(x);
        public static bool Result(HashSet<int> set, int x) { if (set.Contains(x)) return set.Remove(x); return false; }
        public static int Take(Dictionary<int, int> d, int k) { if (d.TryGetValue(k, out int v)) { d.Remove(k); return v; } return -1; }
        public static void Upsert(IDictionary<int, int> d, int k) { if (d.ContainsKey(k)) d[k] = k + 1; else d.Add(k, k + 1); }
        public static int Field(int x) { if (!Known.Contains(x)) Known.Add(x); return Known.Count; }
        public static object Sorted(int[] xs) { var set = new SortedSet<int>(); foreach (int x in xs) if (!set.Contains(x)) set.Add(x); return set.ToArray(); }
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
        "// above\nd.Remove(k); // beside\n}",
        "if (set.Add(x)) { return 1; }",
        "if (x < 0 || !seen.Add(x)) return 0; return seen.Count;",
        "if (x % 2 == 1) odd.Add(x);",
        "ids.TryAdd(k, ids.Count);",
        "=> set.Remove(x);",
        "if (set.Remove(x)) return true;",
        "if (d.Remove(k, out int v)) { return v; }",
        "{ d[k] = k + 1; }",
        "if (seen.Add(x))\n{\nkept.Add(x);\n}"));

    [Fact]
    public Task Drops_a_branch_that_is_left_empty() => Fixes(
        """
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
        "if (!d.TryAdd(k, n))\n{\nn++; // known",
        "// first\nif (!set.Add(n))\nn++; // again\nreturn n;");

    [Theory]
    [InlineData("IDictionary<int, int> d", "if (d.ContainsKey(k)) d.Remove(k);", "may be read-only", "{ d.Remove(k); }")]
    [InlineData("SortedSet<int> d", "if (!d.Contains(k)) d.Add(k);", "ends its enumerations", "{ d.Add(k); }")]
    [InlineData("Dictionary<int, int> d, int[] a", "if (!d.ContainsKey(k)) d.Add(k, a[k]);", "'a[k]' may throw", "d.TryAdd(k, a[k]);")]
    [InlineData("HashSet<int> d, Action log", "if (!d.Contains(k)) { log(); d.Add(k); }", "'log()'", "if (d.Add(k)) { log(); }")]
    [InlineData("HashSet<int> d, List<int> kept", "if (!d.Contains(k)) { kept.Add(k); d.Add(k); }", "'kept.Add(k)' may throw", "if (d.Add(k))")]
    public Task Suggests_when_the_call_may_behave_differently(string parameters, string body, string doubt, string expected) =>
        Suggests($"static void F({parameters}, int k) {{ {body} }}", doubt, expected);

    [Fact]
    public Task Ignores_guards_that_are_needed_or_cheaper() => Ignores("""
        static void List(List<int> list) { if (!list.Contains(1)) list.Add(1); }
        static void Fresh(Dictionary<int, List<int>> d) { if (!d.ContainsKey(1)) d.Add(1, new List<int>()); }
        static void Boxed(Dictionary<int, object> d, int n) { if (!d.ContainsKey(1)) d.Add(1, n); }
        static void Called(Dictionary<int, int> d, Func<int> f) { if (!d.ContainsKey(1)) d.Add(1, f()); }
        static void Interface(IDictionary<int, int> d) { if (!d.ContainsKey(1)) d.Add(1, 2); }
        static void Other(HashSet<int> a, HashSet<int> b) { if (a.Contains(1)) b.Remove(1); if (a.Contains(1)) a.Remove(2); if (a.Contains(1)) a.Add(1); }
        static void First(HashSet<int> set, bool b) { if (!set.Contains(1) && b) set.Add(1); if (b || !set.Contains(2)) { set.Add(2); b = false; } }
        static int Size(HashSet<int> set, int n) { if (!set.Contains(1)) { n = set.Count; set.Add(1); } return n; }
        static void Late(Dictionary<int, int> d, int n) { if (!d.ContainsKey(1)) { n++; d.Add(1, n); } }
        static void Exit(HashSet<int> set, bool b) { if (!set.Contains(1)) { if (b) return; set.Add(1); } }
        static int Read(Dictionary<int, int> d) { if (!d.ContainsKey(1)) d.Add(1, 2); return d[1]; }
        """);

    [Fact]
    public Task Uses_only_what_every_target_has() => Fixes(
        new("public static void F(Dictionary<int, int> d, int k) { if (!d.ContainsKey(k)) d.Add(k, 1); if (d.ContainsKey(0)) d.Remove(0); }") { Frameworks = ["net10.0", "netstandard2.0"] },
        "{ if (!d.ContainsKey(k)) d.Add(k, 1); d.Remove(0); }");
}
