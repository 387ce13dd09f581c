namespace Headroom.Tests.Loops;

public sealed class BulkLoopTests() : LoopReplacementTests("HR4005")
{
    [Fact]
    public Task Fills_and_clears() => FixesEach(
        ("void F(int[] a, int v) { for (int i = 0; i < a.Length; i++) a[i] = v; }", "Array.Fill(a, v, 0, a.Length);"),
        ("void F(string[] names) { for (int i = 0; i != names.Length; i++) names[i] = null; }",
            "Array.Clear(names, 0, names.Length);"),
        ("void F(double[] a) { for (int i = a.Length - 1; i >= 0; i--) a[i] = -0.0; }",
            "Array.Fill(a, -0.0, 0, a.Length);"),
        ("void F(Span<byte> s, int used) { for (int i = used; i < s.Length; i++) s[i] = 0; }",
            "if (used < s.Length && used >= 0)\n{\ns.Slice(used).Clear();\n}"),
        ("void F(Span<short> s) { foreach (ref short x in s) x = 7; }", "s.Fill(7);"),
        ("int F(byte[] a, int at) { while (at < a.Length) a[at++] = 8; return at; }",
            "Array.Fill(a, (byte)8, at, a.Length - at);\nat = a.Length;"),
        ("void F(bool[] a, int n) { for (int i = 0; i < n; i++) a[i] = false; }",
            "if (n >= 16 && n <= a.Length)\n{\nArray.Clear(a, 0, n);\n}\nelse"),
        (
            """
            object F()
            {
                var a = new int[19];
                var b = new long[19];
                for (int i = 0; i < 19; i++) { a[i] = -1; b[i] = 2; }
                return (a, b);
            }
            """,
            "Array.Fill(a, -1);\nArray.Fill(b, 2);"));

    [Fact]
    public Task Removes_an_index_that_nothing_uses_any_more() => Fixes(
        """
        public static void F(int[] a, int[] b)
        {
            int i, unrelated = a.Length;
            for (i = 0; i < a.Length; i++)
                a[i] = unrelated;
            for (i = 0; i < b.Length; i++)
                b[i] = 0; // spare
        }
        """,
        "int unrelated = a.Length;\nArray.Fill(a, unrelated);\nArray.Clear(b, 0, b.Length); // spare");

    [Fact]
    public Task Knows_the_length_of_a_readonly_field() => Fixes(
        """
        sealed class Table
        {
            const int Size = 40;
            public readonly int[] Cells = new int[Size], Swapped = new int[Size];
            public Table() => Swapped = new int[9];
            public void Reset()
            {
                for (int i = 0; i < Size; i++) Cells[i] = 1;
                for (int i = 0; i < Size; i++) Swapped[i] = 1;
            }
        }
        public static object F()
        {
            var table = new Table();
            try { table.Reset(); } catch (IndexOutOfRangeException) { }
            return (table.Cells, table.Swapped);
        }
        """,
        "Array.Fill(Cells, 1);\nif (Swapped.Length >= Size)");

    [Fact]
    public Task Knows_the_length_of_a_private_field_that_keeps_its_array() => Fixes(
        """
        sealed class Table
        {
            private int[] _kept = new int[20], _cut = new int[20];
            public object Reset(bool cuts)
            {
                if (cuts) _cut = new int[2];
                for (int i = 0; i < 20; i++) _kept[i] = 0;
                for (int i = 0; i < 20; i++) _cut[i] = 0;
                return (_kept, _cut);
            }
        }
        public static object F(bool cuts) => new Table().Reset(cuts);
        """,
        "Array.Clear(_kept);\nif (_cut.Length >= 20)");

    [Fact]
    public Task Keeps_what_a_bound_that_wraps_does() => Fixes(
        """
        static void Span(byte[] a, int at, int n) { for (int i = at; i < at + n; i++) a[i] = 1; }
        static void Through(byte[] a, int at, int n) { for (int i = at; i <= n; i++) a[i] = 1; }
        static void Short(byte[] a, int at, int n) { for (int i = 0; i < n - 1; i++) a[i] = 1; }
        static void Down(byte[] a, int at, int n) { for (int i = n - 1; i >= 0; i--) a[i] = 1; }
        static void Counted(byte[] a, int at, int n) { while (--n >= 0) a[n] = 1; }
        public static object F()
        {
            int[] edges = [int.MinValue, -1, 0, 2, 18, 19, 20, int.MaxValue];
            Action<byte[], int, int>[] fills = [Span, Through, Short, Down, Counted];
            return (from fill in fills from at in edges from n in edges select Run(fill, at, n)).ToList();
        }
        static object Run(Action<byte[], int, int> fill, int at, int n)
        {
            var a = new byte[19];
            try { fill(a, at, n); return a; } catch (SystemException e) { return (a, e.GetType().Name); }
        }
        """,
        "if (n >= 16 && at < at + n && at >= 0 && n <= a.Length - at)",
        "if (at <= n && at >= 0 && n < a.Length)",
        "if (n >= 16 && n <= a.Length)");

    [Fact]
    public Task Cancels_a_narrow_start_out_of_the_count() => Fixes(
        "public static void F(int[] a, byte at, int n) { for (int i = at; i < at + n; i++) a[i] = 1; }",
        "Array.Fill(a, 1, at, n);");

    [Fact]
    public Task Does_not_touch_a_null_array_if_the_bound_wraps() => Fixes(
        """
        public static void Sum(byte[] a, int at, int n) { for (int i = at; i < at + n; i++) a[i] = 1; }
        public static void Named(byte[] a, int at, int n) { int end = at + n; for (int i = at; i < end; i++) a[i] = 0; }
        public static void F() { Sum(null, 2, int.MaxValue); Named(null, 2, int.MaxValue); }
        """,
        "if (n >= 16 && at < at + n && at >= 0 && n <= a.Length - at)");

    [Fact]
    public Task Does_not_touch_a_null_array_if_the_start_wraps() => Fixes(
        """
        public static void Last(byte[] a, string s, int n)
        {
            for (int i = s.Length - 2 - n; i < s.Length - 2; i++) a[i] = 1;
        }
        public static void F() { Last(null, "", int.MaxValue); }
        """,
        "n >= 16 && s.Length - n - 2 < s.Length - 2 && ");

    [Fact]
    public Task Copies_and_moves() => FixesEach(
        (
            """
            object F(string[] a)
            {
                var b = new string[a.Length];
                for (int i = 0; i < a.Length; i++) b[i] = a[i];
                return b;
            }
            """,
            "Array.Copy(a, b, a.Length);"),
        ("object F(string t) { var c = new char[t.Length]; for (int i = 0; i < t.Length; i++) c[i] = t[i]; return c; }",
            "t.CopyTo(0, c, 0, t.Length);"),
        ("void F(object[] a, int at) { if (at < 0) return; for (int i = at; i < a.Length - 1; i++) a[i] = a[i + 1]; }",
            "Array.Copy(a, at + 1, a, at, a.Length - at - 1);"),
        ("void F(int[] a) { for (int i = a.Length - 1; i > 0; i--) a[i] = a[i - 1]; }",
            "Array.Copy(a, 0, a, 1, a.Length - 1);"),
        ("void F(long[] a, int at, int n) { for (int i = at; i < n - 1; i++) a[i] = a[i + 1]; }",
            "if (at < n - 1 && at >= 0 && n - 1 < a.Length)"),
        ("void F(long[] a, int at, int n) { for (int i = n; i > at; i--) a[i] = a[i - 1]; }",
            "if (n > at && at >= 0 && n < a.Length)"),
        ("void F(ReadOnlySpan<byte> s, Span<byte> d) { for (int i = 0; i < s.Length; i++) d[i] = s[i]; }",
            "if (s.Length <= d.Length && !s.Overlaps(d))"));

    [Fact]
    public Task Reverses_and_counts() => FixesEach(
        (
            """
            void F(char[] a)
            {
                for (int i = 0, j = a.Length - 1; i < j; i++, j--) { char t = a[i]; a[i] = a[j]; a[j] = t; }
            }
            """,
            "Array.Reverse(a, 0, a.Length);"),
        (
            """
            void F(Span<int> s)
            {
                for (int i = 0; i < s.Length / 2; i++) (s[i], s[s.Length - 1 - i]) = (s[s.Length - 1 - i], s[i]);
            }
            """,
            "s.Reverse();"),
        (
            """
            void F(long[] a, int low, int high)
            {
                while (low < high) { var t = a[low]; a[low++] = a[high]; a[high--] = t; }
            }
            """,
            "if (low < high && low >= 0 && high < a.Length)\n{\nArray.Reverse(a, low, high - low + 1);"),
        (
            """
            void F(byte[] b, int n)
            {
                byte t;
                for (int i = 0; i < n / 2; i++) { t = b[i]; b[i] = b[n - i - 1]; b[n - i - 1] = t; }
            }
            """,
            "Array.Reverse(b, 0, n);"),
        (
            """
            void F(short[] c)
            {
                int last = c.Length - 1;
                for (int i = 0; i < c.Length / 2; i++) { var t = c[i]; c[i] = c[last - i]; c[last - i] = t; }
            }
            """,
            "Array.Reverse(c"),
        ("int F(Span<byte> s) { int zeros = 0; foreach (byte b in s) if (b == 0) zeros++; return zeros; }",
            "int zeros = s.Count((byte)0);"),
        (
            """
            int F(string t)
            {
                int lines = 1;
                for (int i = 0; i < t.Length; i++) if (t[i] == '\n') lines += 1;
                return lines;
            }
            """,
            "lines += t.AsSpan(0, t.Length).Count('\\n');"));

    [Fact]
    public Task Handles_whole_grids() => FixesEach(
        (
            """
            object F(int v)
            {
                var g = new int[5, 7];
                for (int i = 0; i < 5; i++) for (int j = 0; j < 7; j++) g[i, j] = v;
                return g;
            }
            """,
            "MemoryMarshal.CreateSpan(ref g[0, 0], g.Length).Fill(v);"),
        (
            """
            object F(int h, int w)
            {
                var d = new long[h, w];
                for (int x = 0; x < w; x++) for (int y = 0; y < h; y++) d[y, x] = -1;
                return d;
            }
            """,
            "if (d.LongLength <= int.MaxValue && d.Length > 0)"),
        (
            """
            void F(double[,] g)
            {
                for (int i = 0; i < g.GetLength(0); i++) for (int j = 0; j < g.GetLength(1); j++) g[i, j] = 0;
            }
            """,
            "if (g.GetLowerBound(0) == 0 && g.GetLowerBound(1) == 0)\n{\nArray.Clear(g);"),
        (
            """
            object F(int[,] s)
            {
                int h = s.GetLength(0), w = s.GetLength(1);
                var d = new int[h, w];
                for (int i = 0; i < h; i++) for (int j = 0; j < w; j++) d[i, j] = s[i, j];
                return d;
            }
            """,
            "Array.Copy(s, d, d.Length);"));

    [Fact]
    public Task Gives_one_call_when_indexes_are_assumed_valid() => FixesEach(
        Assuming,
        ("void F(char[] a, int at, int n) { for (int i = at; i < at + n; i++) a[i] = '.'; }",
            "{ if (n > 0)\n{\nArray.Fill(a, '.', at, n);\n} }"),
        ("void F(byte[] s, int p, byte[] d, int q, int n) { for (int i = 0; i < n; i++) d[q + i] = s[p + i]; }",
            "if (n >= 16 && s != d)\n{\nArray.Copy(s, p, d, q, n);"),
        ("void F(byte[] w, int from, int to, int n) { while (n-- > 0) w[to++] = w[from++]; }",
            "(to <= from || to - from >= n)"));

    [Fact]
    public Task Moves_a_field_that_serves_as_the_index() => Fixes(
        Assuming with
        {
            Source = """
                sealed class Block
                {
                    public byte[] Bytes = new byte[50];
                    public int Last = -1;
                    public void Repeat(byte value, int times)
                    {
                        while (times > 0) { Last++; Bytes[Last] = value; times--; }
                    }
                }
                public static object F(byte value, int times)
                {
                    var block = new Block();
                    block.Repeat(value, times);
                    return (block.Bytes, block.Last);
                }
                """,
        },
        "Array.Fill(Bytes, value, Last + 1, times);\nLast += times;");

    [Fact]
    public Task Copies_an_array_that_only_passes_for_its_type() => Fixes(
        """
        public static object F(uint[] raw)
        {
            var a = (int[])(object)raw;
            var b = new int[a.Length];
            for (int i = 0; i < a.Length; i++) b[i] = a[i];
            return b;
        }
        """,
        "Array.Copy(a, b, a.Length);");

    [Fact]
    public async Task Takes_a_whole_grid_from_the_rules_for_rows_and_columns()
    {
        Fixture fixture = """
            public static void F(int[,] g)
            {
                for (int j = 0; j < g.GetLength(1); j++) for (int i = 0; i < g.GetLength(0); i++) g[i, j] = 3;
            }
            """;
        var outcome = await Contract.CheckAsync("HR4005", fixture, thorough: false);
        foreach (var solution in new[] { outcome.Before, outcome.After })
        {
            Assert.Empty(await Product.AnalyzeAsync(solution, "HR4001"));
            Assert.Empty(await Product.AnalyzeAsync(solution, "HR4002"));
        }
    }

    [Fact]
    public Task Asks_for_review_of_free_offsets() => Suggests(
        """
        public static void F(byte[] s, int p, byte[] d, int q, int n)
        {
            for (int i = 0; i < n; i++) d[q + i] = s[p + i];
        }
        """,
        "may run outside 's'",
        "Array.Copy(s, p, d, q, n);");

    [Fact]
    public Task Uses_Array_methods_without_spans() => FixesEach(
        OldFramework,
        ("void F(int[] a) { for (int i = 0; i < a.Length; i++) a[i] = 0; }", "Array.Clear(a, 0, a.Length);"),
        ("void F(int[] a) { for (int i = 0; i < a.Length; i++) a[i] = 1; }", "a[i] = 1;"));

    [Fact]
    public Task Keeps_a_store_that_a_covariant_array_refuses() => Fixes(
        """
        static void Copy(object[] s, object[] d)
        {
            if (s.Length > d.Length) return;
            for (int i = 0; i < s.Length; i++) d[i] = s[i];
        }
        public static object F()
        {
            var d = new string[20];
            try { Copy(["a", 1, .. d[2..]], d); } catch (ArrayTypeMismatchException) { }
            return d;
        }
        """,
        "s.GetType() == d.GetType()");

    [Fact]
    public Task Ignores_what_no_call_does() => IgnoresEach(
        "void F(int[][] rows) { for (int i = 0; i < rows.Length; i++) rows[i] = new int[3]; }",
        "void F(object[] boxes) { for (int i = 0; i < boxes.Length; i++) boxes[i] = 5; }",
        "void F(int[] a) { for (int i = 1; i < a.Length; i++) a[i] = a[i - 1]; }",
        "void F(int[] a) { for (int i = 0; i < a.Length; i++) a[i] = a[0] + 1; }",
        "void F(int[] a) { for (int i = 0; i < a[0]; i++) a[i] = 0; }",
        "void F(int[] a, long[] b) { for (int i = 0; i < a.Length; i++) b[i] = a[i]; }",
        """
        void F(int[] a)
        {
            for (int i = 0; i < a.Length; i++) (a[i], a[a.Length - 1 - i]) = (a[a.Length - 1 - i], a[i]);
        }
        """,
        "void F(int[] a) { for (int i = 0; i < 15; i++) a[i] = 0; }",
        """
        void F(int[,] g)
        {
            for (int i = 1; i < g.GetLength(0); i++) for (int j = 0; j < g.GetLength(1); j++) g[i, j] = 0;
        }
        """);

    [Fact]
    public Task Reads_the_length_of_a_grid_only_if_it_fits_an_int() => FixesEach(
        (
            """
            object F(bool huge)
            {
                if (huge || !huge) return 0;
                var g = new byte[46341, 46341];
                for (int i = 0; i < 46341; i++) for (int j = 0; j < 46341; j++) g[i, j] = 1;
                return 1;
            }
            """,
            "if (g.LongLength <= int.MaxValue)"),
        (
            """
            object F(byte n)
            {
                var g = new byte[n, n];
                for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) g[i, j] = 0;
                return g;
            }
            """,
            "new byte[n, n]; Array.Clear(g);"));

    [Fact]
    public Task Throws_what_the_loop_throws() => FixesEach(
        ("void F(int[][] m, int k, int n) { for (int i = 0; i < n; i++) m[k][i] = 0; }",
            "if (n >= 16 && n <= m[k].Length)"),
        ("void F(int[] a, int[] b) { for (int i = 0; i < a.Length; i++) b[i] = a[i]; }", "a.Length <= b.Length"),
        ("void F(int[] a, int k) { for (int i = 0; i < a.Length; i++) a[i] = 9 / k; }", "if (a.Length > 0)"),
        ("void F(int[] a) { for (int i = a.Length - 20; i < a.Length; i++) a[i] = 1; }", "a.Length >= 20"));

    [Fact]
    public Task Asks_for_review_if_two_rows_may_throw_in_different_ways() => Suggests(
        "public static void F(int[][] a, int[][] b, int k, int n) { for (int i = 0; i < n; i++) a[k][i] = b[k][i]; }",
        "may throw");

    [Fact]
    public Task Asks_for_review_if_an_index_moves_before_a_null_is_noticed() => Suggests(
        "public static void F(byte[] a, ref int at, int n) { while (at < n) a[at++] = 0; }",
        "needs review");

    [Fact]
    public Task Leaves_a_count_that_would_call_itself() => Suggests(
        """
        public static class Fixture
        {
            public static int Count(this ReadOnlySpan<int> s, int v)
            {
                int n = 0;
                foreach (int x in s) if (x == v) n++;
                return n;
            }
        }
        """,
        "'Count'");

    [Fact]
    public Task Leaves_no_local_unused() => FixesEach(
        ("void F(int[] a) { int n = a.Length; for (int i = 0; i < n; i++) a[i] = 0; }", "Array.Clear(a, 0, n);"),
        ("int F(int[] a) { int n = a.Length; for (int i = 0; i < n; i++) a[i] = 0; return n; }", "Array.Clear(a);"));

    [Fact]
    public Task Keeps_the_name_of_a_constant_that_is_zero() => FixesEach(
        ("void F(Span<int> s) { const int Free = 0; for (int i = 0; i < s.Length; i++) s[i] = Free; }",
            "s.Fill(Free);"));

    [Fact]
    public Task Warns_of_a_whole_buffer_or_a_long_part() => Pays(
        Payoff.Clear,
        "void F(int[] a) { int n = a.Length; for (int i = 0; i < n; i++) a[i] = 1; }",
        "void F(int[] a) { for (int i = 0; i < a.Length; i++) a[i] = 1; }",
        "object F() { var a = new int[64]; for (int i = 0; i < 32; i++) a[i] = 1; return a; }");

    [Fact]
    public Task Suggests_a_call_that_keeps_the_loop() => Pays(
        Payoff.AddsCode,
        "void F(int[] a, int[] b) { for (int i = 0; i < a.Length; i++) b[i] = a[i]; }",
        """
        void F(int[,] g)
        {
            for (int i = 0; i < g.GetLength(0); i++) for (int j = 0; j < g.GetLength(1); j++) g[i, j] = 0;
        }
        """);

    [Fact]
    public Task Names_the_break_even_of_a_part() => Pays(
        Payoff.CanLose,
        "void F(int[] a, int n) { for (int i = 0; i < n; i++) a[i] = 1; }",
        "void F(int[] a) { for (int i = a.Length - 1; i > 0; i--) a[i] = a[i - 1]; }");
}
