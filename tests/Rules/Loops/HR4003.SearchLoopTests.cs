namespace Headroom.Tests.Loops;

public sealed class SearchLoopTests() : LoopReplacementTests("HR4003")
{
    [Fact]
    public Task Returns_the_result_of_one_call() => FixesEach(
        (
            """
            int F(ReadOnlySpan<byte> s, byte v)
            {
                for (int i = 0; i < s.Length; i++) if (s[i] == v) return i;
                return -1;
            }
            """,
            "{ return s.IndexOf(v); }"),
        ("bool F(int[] a, int v) { foreach (var x in a) { if (x == v) return true; } return false; }",
            "return Array.IndexOf(a, v, 0, a.Length) >= 0;"),
        ("bool F(string t) { foreach (char c in t) if (c == ',') return true; return false; }",
            "return t.Contains(',');"),
        ("bool F(byte[] a) { for (int i = 0; i < a.Length; i++) if (a[i] != 0) return false; return true; }",
            "return !a.AsSpan(0, a.Length).ContainsAnyExcept((byte)0);"),
        ("int F(long[] a, int v) { for (int i = a.Length - 1; i >= 0; i--) if (a[i] == v) return i; return -1; }",
            "return Array.LastIndexOf(a, v, a.Length - 1, a.Length);"),
        ("int F(string t, int at) { for (int i = at; i < t.Length; i++) if (t[i] == '\\n') return i; return -1; }",
            "if (at < t.Length && at >= 0) { return t.IndexOf('\\n', at); }"),
        ("bool F(Span<bool> s) { foreach (bool seen in s) if (!seen) return false; return true; }",
            "return !s.Contains(false);"),
        (
            """
            int F(DayOfWeek[] a)
            {
                for (int i = 0; i < a.Length; i++) if (a[i] == DayOfWeek.Monday) return i;
                return -1;
            }
            """,
            "Array.IndexOf(a, DayOfWeek.Monday, 0, a.Length)"));

    [Fact]
    public Task Looks_for_several_values_and_ranges() => FixesEach(
        (
            """
            int F(ReadOnlySpan<char> s)
            {
                for (int i = 0; i < s.Length; i++) { char c = s[i]; if (c == ' ' || c == '\n') return i; }
                return -1;
            }
            """,
            "s.IndexOfAny(' ', '\\n')"),
        (
            """
            int F(ReadOnlySpan<char> s)
            {
                for (int i = 0; i < s.Length; i++) if (s[i] is 'a' or 'b' or '"' or ' ') return i;
                return -1;
            }
            """,
            "s.IndexOfAny(\"ab\\\" \")"),
        ("bool F(ReadOnlySpan<char> s) { foreach (char c in s) if (c < '0' || c > '9') return false; return true; }",
            "!s.ContainsAnyExceptInRange('0', '9')"),
        (
            """
            bool F(ReadOnlySpan<char> s)
            {
                foreach (char c in s) if (char.IsAsciiLetterLower(c)) return true;
                return false;
            }
            """,
            "s.ContainsAnyInRange('a', 'z')"),
        (
            """
            int F(ReadOnlySpan<char> t)
            {
                for (int i = 0; i < t.Length; i++) if ((uint)(t[i] - 'a') >= 26) return i;
                return -1;
            }
            """,
            "t.IndexOfAnyExceptInRange('a', 'z')"),
        ("int F(Span<sbyte> s) { for (int i = 0; i < s.Length; i++) if (s[i] < 0) return i; return -1; }",
            "s.IndexOfAnyExceptInRange((sbyte)0, sbyte.MaxValue)"),
        (
            """
            bool F(Span<int> s, int low, int high)
            {
                foreach (int x in s) if (x >= low && x <= high) return true;
                return false;
            }
            """,
            "if (low <= high)"));

    [Fact]
    public Task Keeps_what_the_loop_leaves_behind() => FixesEach(
        (
            """
            int F(ReadOnlySpan<char> s)
            {
                int i = 0;
                while (i < s.Length && s[i] == ' ')
                    i++;
                return i;
            }
            """,
            "int i = s.IndexOfAnyExcept(' ');\nif (i < 0)\n{\ni = s.Length;\n}"),
        ("int F(string t, int at) { int i; for (i = at; i < t.Length; i++) { if (t[i] == 'a') break; } return i; }",
            "t.IndexOf('a', at)"),
        ("int F(string t) { int end = t.Length; while (end > 0 && t[end - 1] == ' ') end--; return end; }",
            "LastIndexOfAnyExcept(' ')"),
        ("int F(string t) { int n = 0; foreach (char c in t) { if (c == ' ') n++; else break; } return n; }",
            "n = t.AsSpan(0, t.Length).IndexOfAnyExcept(' ')"),
        ("int F(string t, ref int at) { while (at < t.Length && t[at] != 'a') at++; return 0; }", "t.IndexOf('a', at)"),
        (
            """
            bool F(Span<int> s, int v)
            {
                bool found = false;
                for (int i = 0; i < s.Length && !found; i++) if (s[i] == v) found = true;
                return found;
            }
            """,
            "bool found = s.Contains(v);"),
        ("string F(string t) { foreach (char c in t) { if (c > 'a') return $\"bad {c}\"; } return t; }",
            "char c = t[index];"),
        (
            """
            async Task<int> F(byte[] a)
            {
                await Task.Yield();
                for (int i = 0; i < a.Length; i++) { if (a[i] == 0) continue; await Task.Yield(); return i; }
                return 7;
            }
            """,
            "return index;"));

    [Fact]
    public Task Keeps_the_loop_for_a_count_beyond_the_buffer() => Fixes(
        """
        public static int F(long[] a, int n, long v)
        {
            int slot = -1;
            for (int i = 0; i < n; i++)
            {
                if (a[i] == v) { slot = i; break; }
            }

            return slot;
        }
        """,
        "if (n >= 16 && n <= a.Length)\n{\nslot = Array.IndexOf(a, v, 0, n);\n}\nelse\n{\nfor (int i = 0; i < n; i++)");

    [Fact]
    public Task Fits_into_any_place_for_a_statement() => FixesEach(
        new Fixture("") { Nullable = true, Frameworks = ["net8.0"] },
        (
            """
            int F(int[]? a, int k)
            {
                int r = 0;
                if (k > 1) for (int i = k; i < a!.Length; i++) { if (a[i] == 1) { r = i; break; } } else r = 5;
                return r;
            }
            """,
            "Array.IndexOf(a, 1, k)"),
        (
            """
            int F(string t, int k)
            {
                switch (k)
                {
                    case 0: for (int i = 0; i < t.Length; i++) if (t[i] == 'a') return i + 2;
                    break;
                    default: int index = 3;
                    return index;
                }
                return 0;
            }
            """,
            "return position + 2;"),
        (
            """
            IEnumerable<int> F(byte[] a)
            {
                for (int i = 0; i < a.Length; i++) if (a[i] > 1) { yield return i; yield break; }
                yield return -5;
            }
            """,
            "yield return index;"),
        (
            """
            int F(char[] c)
            {
                Func<int> find = () => { for (int i = 0; i < c.Length; i++) if (c[i] == ' ') return i; return -1; };
                return find();
            }
            """,
            "return Array.IndexOf(c, ' ', 0, c.Length);"));

    [Fact]
    public Task Throws_what_the_loop_throws() => FixesEach(
        ("int F(int[] a, int n) { for (int i = n; i < a.Length; i++) if (a[i] == 1) return i; return -1; }",
            "if (n < a.Length && n >= 0)"),
        ("int F(byte[] a, int n) { for (int i = n - 1; i >= 0; i--) if (a[i] == 1) return i; return -1; }",
            "if (n >= 16 && n <= a.Length)"),
        ("bool F(int[] a) { if (a == null) return false; foreach (int x in a) if (x == 1) return true; return false; }",
            "return a.AsSpan().Contains(1);"),
        (
            """
            int F(int[][] rows, int k)
            {
                for (int i = 0; i < rows[k].Length; i++) if (rows[k][i] == 1) return i;
                return -1;
            }
            """,
            "Array.IndexOf(rows[k], 1, 0, rows[k].Length)"),
        ("bool F(int[] a, int[] b) { foreach (int x in a) if (x == b[0]) return true; return false; }",
            "return a.Length > 0 && a.AsSpan().Contains(b[0]);"));

    [Fact]
    public Task Asks_for_review_if_two_operands_may_throw_in_different_ways() => Suggests(
        """
        public static int F(int[] a, int[] b, int n)
        {
            for (int i = 0; i < n; i++) if (a[i] == b[0]) return i;
            return -1;
        }
        """,
        "'b[0]' may throw");

    [Fact]
    public Task Asks_for_review_if_a_part_of_the_header_that_may_throw_would_go() => Suggests(
        """
        public static int F(int[] a, int[] b)
        {
            for (int i = 0, n = b.Length; i < a.Length; i++) if (a[i] == 1) return i;
            return -1;
        }
        """,
        "'b' may be null");

    [Fact]
    public Task Runs_no_initialiser_that_the_loop_does_not() => Fixes(
        """
        static int s_loads;
        static class Marks { public static readonly int End = ++s_loads; }
        static bool Has(Span<int> s) { foreach (int x in s) if (x == Marks.End) return true; return false; }
        public static object F() => (Has([]), s_loads);
        """,
        "s.Length > 0 && s.Contains(Marks.End)");

    [Fact]
    public Task Leaves_a_call_that_an_extension_of_the_project_would_take() => Suggests(
        """
        public static class Fixture
        {
            public static int IndexOf(this ReadOnlySpan<char> text, char value) => 7;
            public static int F(ReadOnlySpan<char> s)
            {
                for (int i = 0; i < s.Length; i++) if (s[i] == 'a') return i;
                return -1;
            }
        }
        """,
        "'IndexOf'");

    [Fact]
    public Task Gives_no_early_exit_to_a_loop_that_reads_everything() => IgnoresEach(
        """
        int F(int[] a, int v)
        {
            int last = -1;
            for (int i = 0; i < a.Length; i++) if (a[i] == v) last = i;
            return last;
        }
        """,
        "bool F(string t) { bool seen = false; foreach (char c in t) if (c == ',') seen = true; return seen; }",
        "bool F(ulong[] a) { bool zero = true; foreach (ulong x in a) if (x != 0) zero = false; return zero; }");

    [Fact]
    public Task Writes_values_as_an_author_would() => FixesEach(
        ("bool F(Span<uint> s) { foreach (uint x in s) if (x != 0) return false; return true; }",
            "ContainsAnyExcept(0U)"),
        (
            """
            bool F(Span<int> s)
            {
                const int Low = 3, High = 9;
                foreach (int x in s) if (x > Low && x < High) return true;
                return false;
            }
            """,
            "ContainsAnyInRange(Low + 1, High - 1)"),
        ("int F(Span<int> s) { int i; for (i = 0; i < s.Length; i++) if (s[i] == 1) break; return i; }",
            "{ int i = s.IndexOf(1);"),
        ("int F(string t, byte start) { int i; for (i = start; i < t.Length; i++) if (t[i] == 'a') break; return i; }",
            "{ int i = start;"));

    [Fact]
    public Task Warns_of_a_whole_buffer() => Pays(
        Payoff.Clear,
        "bool F(string t) { foreach (char c in t) if (c == ',') return true; return false; }",
        "int F(int[] a) { for (int i = 0; i < a.Length; i++) if (a[i] == 1) return i; return -1; }");

    [Fact]
    public Task Suggests_a_call_that_adds_lines() => Pays(
        Payoff.AddsCode,
        "int F(int[] a, int least) { foreach (int x in a) if (x >= least) return x; return -1; }",
        "int F(int[] a) { for (int i = 0; i < 64; i++) if (a[i] == 1) return i; return -1; }");

    [Fact]
    public Task Names_the_break_even_of_a_part_or_a_cursor() => Pays(
        Payoff.CanLose,
        "int F(string t, int at) { while (at < t.Length && t[at] == ' ') at++; return at; }",
        "int F(string t) { int at = 0; while (at < t.Length && t[at] == ' ') at++; return at; }",
        "int F(int[] a, int n) { for (int i = 0; i < n; i++) if (a[i] == 1) return i; return -1; }");

    [Fact]
    public Task Uses_Array_and_string_without_spans() => FixesEach(
        OldFramework,
        ("bool F(string t) { foreach (char c in t) if (c == 'a') return true; return false; }", "t.IndexOf('a') >= 0"),
        ("int F(string t) { for (int i = t.Length - 1; i >= 0; i--) if (t[i] == 'a') return i; return -1; }",
            "t.LastIndexOf('a')"),
        ("bool F(byte[] a) { foreach (byte b in a) if (b != 0) return false; return true; }", "foreach (byte b in a)"));

    [Fact]
    public Task Asks_for_review_of_a_bound_that_runs_code() => Suggests(
        """
        static int s_calls;
        static int Size => s_calls++ % 9;
        public static int F(int[] a) { for (int i = 0; i < Size; i++) if (a[i] == 1) return i; return -1; }
        """,
        "'Size' may not give the same");

    [Fact]
    public Task Ignores_other_equalities_short_loops_and_tails() => IgnoresEach(
        "int F(double[] a, double v) { for (int i = 0; i < a.Length; i++) if (a[i] == v) return i; return -1; }",
        "int F(object[] a, object v) { for (int i = 0; i < a.Length; i++) if (a[i] == v) return i; return -1; }",
        "int F(byte[] a, int v) { for (int i = 0; i < a.Length; i++) if (a[i] == v) return i; return -1; }",
        "int F(int[] a) { for (int i = 0; i < a.Length; i++) if (a[i] == i) return i; return -1; }",
        "int F(int[] a, int v) { for (int i = 0; i < a.Length; i++) if (a[i] == v++) return i; return -1; }",
        "int F(int[] a) { for (int i = 0; i < a.Length; i += 2) if (a[i] == 1) return i; return -1; }",
        "int F(int[] a) { for (int i = 0; i < 15; i++) if (a[i] == 1) return i; return -1; }",
        """
        int F(int[] a) { for (int i = 0; i < a.Length; i++) {
        #if DEBUG
        Console.WriteLine(i);
        #endif
        if (a[i] == 1) return i; } return -1; }
        """,
        """
        bool F(string t)
        {
            const char Tab = '\t';
            foreach (char c in t) if (c is Tab or ' ' or 'a' or 'b') return true;
            return false;
        }
        """,
        """
        bool F(int[] a)
        {
            int i = 0;
            for (; i <= a.Length - 4; i += 4)
                if (System.Runtime.Intrinsics.Vector128.Create(a, i) != default) return true;
            for (; i < a.Length; i++) if (a[i] != 0) return true;
            return false;
        }
        """);

    [Fact]
    public Task Searches_backwards_through_nothing_as_the_loop_does() => Fixes(
        """
        static int Last(int[] a, byte n)
        {
            _ = a.Length;
            for (int i = n - 1; i >= 0; i--) if (a[i] == 7) return i;
            return -1;
        }
        public static object F() => (from a in Arrays from n in new byte[] { 0, 1, 20 } select Run(a, n)).ToList();
        static int[][] Arrays => [[], [7], [7, .. new int[19]]];
        static object Run(int[] a, byte n)
        {
            try { return Last(a, n); } catch (SystemException e) { return e.GetType().Name; }
        }
        """,
        "Array.LastIndexOf(a, 7, n - 1)");

    [Fact]
    public Task Searches_backwards_through_nothing_on_a_target_without_spans() => Fixes(
        new Fixture(
            """
            public static int F(string s, byte size)
            {
                int n = size;
                if (n > s.Length) return -2;
                for (int i = n - 1; i >= 0; i--) if (s[i] == 'a') return i;
                return -1;
            }
            """)
        {
            Frameworks = ["net10.0", "netstandard2.0"],
        },
        "s.LastIndexOf('a', n - 1)");

    [Fact]
    public Task Moves_each_live_cursor_from_where_it_stood() => Fixes(
        Assuming with
        {
            Source = """
                static (int, int) Find(int[] a, int p, int i)
                {
                    for (; i < 40; i++) if (a[p++] == 7) break;
                    return (p, i);
                }
                public static object F(byte at) { var a = new int[50]; a[at % 50] = 7; return Find(a, 3, 1); }
                """,
        },
        "a.AsSpan(p, 40 - i).IndexOf(7)");
}
