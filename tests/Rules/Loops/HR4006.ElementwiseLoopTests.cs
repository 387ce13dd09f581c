namespace Headroom.Tests.Loops;

public sealed class ElementwiseLoopTests() : LoopReplacementTests("HR4006")
{
    [Fact]
    public Task Puts_a_vector_loop_ahead_of_the_original() => Fixes(
        """
        public static void F(float[] a, float k)
        {
            for (int i = 0; i < a.Length; i++)
            {
                a[i] *= k; // gain
            }
        }
        """,
        """
        int done = 0;
        if (Vector.IsHardwareAccelerated)
        {
        for (; done <= a.Length - Vector<float>.Count; done += Vector<float>.Count)
        {
        (new Vector<float>(a, done) * new Vector<float>(k)).CopyTo(a, done);
        }
        }

        for (int i = done; i < a.Length; i++)
        {
        a[i] *= k; // gain
        """);

    [Fact]
    public Task Guards_lengths_and_overlap() => FixesEach(
        ("void F(Span<byte> d, ReadOnlySpan<byte> k) { for (int i = 0; i < d.Length; i++) d[i] ^= k[i]; }",
            "d.Length <= k.Length && !d.Overlaps(k)"),
        (
            """
            void F(byte[] d, int o, byte[] a, byte[] b, int p)
            {
                for (int i = 0; i < a.Length; i++) d[o + i] = (byte)(a[i] ^ b[p + i]);
            }
            """,
            "d != a\n&& d != b"),
        ("void F(int[] a, int back) { for (int i = back; i < a.Length; i++) a[i] += a[i - back]; }",
            "back >= Vector<int>.Count)"),
        ("void F(double[] a, int pivot) { for (int i = 0; i < a.Length; i++) a[i] /= a[pivot]; }",
            "(pivot < 0 || pivot >= a.Length)"),
        ("void F(double[] a) { for (int i = a.Length - 1; i >= 0; i--) a[i] = -Math.Sqrt(Math.Abs(a[i])); }",
            "^ new Vector<double>(-0.0)"));

    [Fact]
    public Task Gathers_integer_sums_and_extremes() => FixesEach(
        ("int F(Span<int> s) { int sum = 17; for (int i = 0; i < s.Length; i++) sum += s[i]; return sum; }",
            "sum += Vector.Sum(sums);"),
        ("long F(int[] a) { long sum = 0; foreach (int x in a) sum += x; return sum; }",
            "Vector.Widen(new Vector<int>(a, i), out Vector<long> low, out Vector<long> high);"),
        ("int F(byte[] a) { int sum = 0; foreach (var b in a) sum += b; return sum; }",
            "sum += (int)Vector.Sum(sums);"),
        (
            """
            int F(int[] a)
            {
                int max = a[0];
                for (int i = 1; i < a.Length; i++) if (a[i] > max) max = a[i];
                return max;
            }
            """,
            "Vector<int> maxima = new Vector<int>(max);"),
        (
            """
            async Task<uint> F(uint[] a)
            {
                await Task.Yield();
                uint max = 0;
                foreach (uint x in a) max = Math.Max(max, x);
                return max;
            }
            """,
            "max = Math.Max(max, maxima[lane]);"),
        (
            """
            int F(short[] a)
            {
                int low = 99999, high = 0;
                foreach (short x in a) { low = Math.Min(low, x); if (high < x) high = x; }
                return low - high;
            }
            """,
            "new Vector<short>(short.MaxValue)"));

    [Fact]
    public Task Wraps_inside_a_checked_project() => FixesEach(
        new Fixture("") { Checked = true, Frameworks = ["net8.0"] },
        (
            """
            int F(Span<uint> s)
            {
                uint sum = 0;
                foreach (uint x in s) sum = unchecked(sum + x);
                return (int)(sum >> 1);
            }
            """,
            "unchecked\n{\nsum += Vector.Sum(sums);"),
        ("int F(Span<int> s) { int total = 0; foreach (int y in s) total += y; return total; }",
            "foreach (int y in s) total += y;"));

    [Fact]
    public Task Ignores_what_lanes_would_change() => IgnoresEach(
        "float F(float[] a) { float sum = 0; foreach (float x in a) sum += x; return sum; }",
        "double F(double[] a) { double max = 0; foreach (double x in a) if (x > max) max = x; return max; }",
        "void F(float[] a) { for (int i = 0; i < a.Length; i++) a[i] = (float)(a[i] * 0.1); }",
        "void F(int[] a, int[] b) { for (int i = 0; i < a.Length; i++) a[i] = checked(a[i] + b[i]); }",
        "void F(int[] a, int[] b) { for (int i = 0; i < a.Length; i++) a[i] /= b[i]; }",
        "void F(int[] a) { for (int i = 1; i < a.Length; i++) a[i] += a[i - 1]; }",
        "void F(byte[] a, byte[] b) { for (int i = 0; i < a.Length; i++) a[i] = (byte)((a[i] + b[i]) >> 1); }",
        "void F(byte[] a, byte[] b) { for (int i = 0; i < 16; i++) a[i] ^= b[i]; }",
        "int F(int[] a, int[] b) { int d = 0; for (int i = 0; i < a.Length; i++) d += a[i] ^ b[i]; return d; }",
        """
        int F(int[] a)
        {
            int max = 0, at = 0;
            for (int i = 0; i < a.Length; i++) if (a[i] > max) { max = a[i]; at = i; }
            return at;
        }
        """);

    [Fact]
    public Task Keeps_the_lines_of_a_long_expression_and_loads_once() => Fixes(
        """
        public static void F(uint[] a)
        {
            for (int i = 0; i < a.Length; i++)
            {
                uint w = a[i];
                a[i] = (w << 3)
                    | (w >> 5) |
                    (w & 1);
            }
        }
        """,
        "var block = new Vector<uint>(a, done);\n((block << 3)\n| (block >> 5) |\n(block & new Vector<uint>(");

    [Fact]
    public Task Ignores_the_fallback_of_vectors_under_a_directive() => Ignores(
        """
        public static void F(int[] a)
        {
        #if NET
            if (a.Length == System.Numerics.Vector<int>.Count)
            {
                (-new System.Numerics.Vector<int>(a)).CopyTo(a);
                return;
            }
        #endif
            for (int i = 0; i < a.Length; i++) a[i] = -a[i];
        }

        public static void G(int[] a)
        {
        #if FAST
            if (Sse2.IsSupported) { Negate(a); return; }
        #endif
            for (int i = 0; i < a.Length; i++) a[i] = -a[i];
        }
        """);

    [Fact]
    public Task Names_its_break_even() =>
        Pays(Payoff.CanLose, "void F(int[] a) { for (int i = 0; i < a.Length; i++) a[i] ^= 5; }");
}
