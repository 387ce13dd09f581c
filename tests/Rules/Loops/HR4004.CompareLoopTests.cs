namespace Headroom.Tests.Loops;

public sealed class CompareLoopTests() : LoopReplacementTests("HR4004")
{
    [Fact]
    public Task Compares_whole_buffers_and_slices() => FixesEach(
        (
            """
            bool F(byte[] a, byte[] b)
            {
                if (a.Length != b.Length) return false;
                for (int i = 0; i < a.Length; i++) if (a[i] != b[i]) return false;
                return true;
            }
            """,
            "return a.AsSpan().SequenceEqual(b.AsSpan());"),
        (
            """
            bool F(string a, char[] c)
            {
                if (a.Length != c.Length) return false;
                for (int i = a.Length - 1; i >= 0; i--) if (!a[i].Equals(c[i])) return false;
                return true;
            }
            """,
            "SequenceEqual(c.AsSpan())"),
        (
            """
            bool F(Span<int> s, int at, Span<int> m)
            {
                if (s.Length - at < m.Length) return false;
                for (int i = 0; i < m.Length; i++) if (s[at + i] != m[i]) return false;
                return true;
            }
            """,
            "return s.Slice(at, m.Length).SequenceEqual(m);"),
        (
            """
            bool F(Span<long> x, Span<long> y)
            {
                bool same = true;
                for (int i = 0; i < x.Length; i++) if (x[i] != y[i]) { same = false; break; }
                return same;
            }
            """,
            "if (x.Length <= y.Length)"),
        (
            """
            void F(DayOfWeek[] d, DayOfWeek[] e)
            {
                if (d.Length == e.Length)
                    for (int i = 0; i < d.Length; i++) if (d[i] != e[i]) throw new FormatException();
            }
            """,
            "if (!d.AsSpan().SequenceEqual(e.AsSpan()))"));

    [Fact]
    public Task Finds_the_first_difference() => FixesEach(
        (
            """
            int F(Span<char> a, Span<char> b)
            {
                int n = Math.Min(a.Length, b.Length);
                int i = 0;
                while (i < n && a[i] == b[i]) i++;
                return i;
            }
            """,
            "int i = a.Slice(0, n).CommonPrefixLength(b.Slice(0, n));"),
        (
            """
            int F(Span<int> a, Span<int> b)
            {
                int k = 0;
                while (k < a.Length && k < b.Length && a[k] == b[k]) k++;
                return k;
            }
            """,
            "int k = a.CommonPrefixLength(b);"),
        ("int F(string a, string b) { int k = 0; while (k < a.Length && k < b.Length && a[k] == b[k]) k++; return k; }",
            "a.AsSpan().CommonPrefixLength(b.AsSpan())"),
        (
            """
            int F(Span<uint> x, Span<uint> y)
            {
                for (int i = 0; i < x.Length; i++) { if (x[i] < y[i]) return -1; if (x[i] > y[i]) return 1; }
                return 0;
            }
            """,
            "if (x[common] < y[common]) return -1;"),
        (
            """
            int F(byte[] a, byte[] b)
            {
                int n = Math.Min(a.Length, b.Length);
                for (int i = 0; i < n; i++) if (a[i] != b[i]) return a[i] - b[i];
                return a.Length - b.Length;
            }
            """,
            "return a[common] - b[common];"));

    [Fact]
    public Task Asks_for_review_of_two_free_offsets() => Suggests(
        """
        public static bool F(int[] a, int p, int[] b, int q, int n)
        {
            for (int i = 0; i < n; i++) if (a[p + i] != b[q + i]) return false;
            return true;
        }
        """,
        "may run outside 'a'",
        "return n <= 0 || a.AsSpan(p, n).SequenceEqual(b.AsSpan(q, n));");

    [Fact]
    public Task Ignores_constant_time_and_other_equalities() => IgnoresEach(
        "bool F(byte[] a, byte[] b) { int d = 0; for (int i = 0; i < a.Length; i++) d |= a[i] ^ b[i]; return d == 0; }",
        """
        bool F(byte[] a, byte[] b)
        {
            bool same = true;
            for (int i = 0; i < a.Length; i++) if (a[i] != b[i]) same = false;
            return same;
        }
        """,
        """
        bool F(float[] a, float[] b)
        {
            for (int i = 0; i < a.Length; i++) if (a[i] != b[i]) return false;
            return true;
        }
        """,
        """
        bool F(byte[] a, sbyte[] b)
        {
            for (int i = 0; i < a.Length; i++) if (a[i] != b[i]) return false;
            return true;
        }
        """,
        """
        bool F(char[] a)
        {
            for (int i = 0; i < a.Length; i++) if (a[i] != a[a.Length - 1 - i]) return false;
            return true;
        }
        """);

    [Fact]
    public Task Ignores_a_method_that_must_not_be_optimised() => Ignores(
        """
        [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoOptimization)]
        public static bool F(byte[] a, byte[] b)
        {
            for (int i = 0; i < a.Length; i++) if (a[i] != b[i]) return false;
            return true;
        }
        """);

    [Fact]
    public Task Tests_a_count_as_an_author_would() => FixesEach(
        Assuming,
        (
            """
            bool F(int[] a, int[] b, int n)
            {
                _ = a[n] + b[n];
                for (int i = n - 1; i >= 0; i--) if (a[i] != b[i]) return false;
                return true;
            }
            """,
            "return n <= 0 ||"));

    [Fact]
    public Task Warns_after_a_length_check() => Pays(
        Payoff.Clear,
        """
        bool F(int[] a, int[] b)
        {
            if (a.Length != b.Length) return false;
            for (int i = 0; i < a.Length; i++) if (a[i] != b[i]) return false;
            return true;
        }
        """);

    [Fact]
    public Task Suggests_a_call_that_keeps_the_loop() => Pays(
        Payoff.AddsCode,
        "bool F(int[] a, int[] b) { for (int i = 0; i < a.Length; i++) if (a[i] != b[i]) return false; return true; }");
}
