using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Loops;

public sealed class GridRowTests() : RuleTests("HR4001")
{
    private static string Nest(string inner, string setup = "") => $$"""
        public static object F(int[,] a, int[,] b, int[] v, int n, int m, ref int calls)
        {
            int sum = 0;{{(setup.Length > 0 ? "\n    " + setup : "")}}
            for (int i = 0; i < n; i++)
            {
                {{inner.Replace("\n", "\n        ")}}
            }

            return {{(setup.Contains("var t") ? "(sum, t)" : "sum")}};
        }

        private static int Tick(ref int calls) => ++calls;
        """;

    [Theory]
    [InlineData(
        "for (int j = 0; j < m; j++) sum += a[i, j];",
        "Span<int> row = m > 0 ? MemoryMarshal.CreateSpan(ref a[i, 0], a.GetUpperBound(1) + 1) : default;")]
    [InlineData("for (int j = 0; j <= v.Length - 1; j++) sum += a[i, j];", "row = v.Length > 0 ?")]
    [InlineData("for (int j = 0; j <= m - 1; j++) sum += a[i, j];", "row = m - 1 >= 0 ?")]
    [InlineData("int j = 0;\nwhile (j < m) sum += a[i, j++];", "sum += row[j++];")]
    [InlineData(
        "for (var j = 0; j <= i; j++) a[i, j] += j;",
        "var row = MemoryMarshal.CreateSpan(ref a[i, 0], a.GetUpperBound(1) + 1);")]
    [InlineData("for (int j = 0; j < 16; j += 2) sum += a[i, j] * a[i, j + 1];", "sum += row[j] * row[j + 1];")]
    [InlineData("for (int j = 0; j < m; j++) b[i, j] = a[i, j] + a[i + 1, j];", "bRow[j] = aRow[j] + aRowBelow[j];")]
    [InlineData(
        "for (int j = 0; j < a.GetLength(1); j++) sum += a[i, j];",
        "int columns = a.GetLength(1);\nSpan<int> row = columns > 0 ?")]
    [InlineData("for (int j = 0; j < m; j++) v[j] = a[i, j];", "v[j] = row[j];")]
    [InlineData("for (int j = 0; j < m; j++) sum += a[v[i], j];", "ref a[v[i], 0]")]
    [InlineData("for (int j = 0; j < m; j++) a[i, j] += Tick(ref calls);", "row[j] += Tick(ref calls);")]
    [InlineData("int j = 0;\nwhile (j < m && a[i, j] != 2)\n    j++;\nsum += j;", "var row = j < m ?")]
    public async Task Needs_no_fallback_if_the_first_iteration_uses_column_zero(string inner, string expected) =>
        Assert.DoesNotContain("else", await Fixes(Nest(inner), expected));

    [Theory]
    [InlineData(
        "for (int j = 2; j < m; j++) a[i, j] += a[i, j - 1];",
        "if (TryGetRow(a, i, out var row))\n{\nfor (int j = 2; j < m; j++) row[j] += row[j - 1];\n}\nelse")]
    [InlineData("for (int j = m - 1; j >= 0; j--) sum = sum * 3 + a[i, j];", "sum * 3 + row[j]")]
    [InlineData("for (int j = 0; j < m; j++) sum += a[i, j] - a[i, j - 1];", "row[j] - row[j - 1]")]
    [InlineData("for (int j = 0; j < m; j++) if (j > i) sum += a[i, j];", "if (j > i) sum += row[j];")]
    [InlineData("for (int j = 0; j < m; j++) sum += v[j] * a[i, j];", "v[j] * row[j]")]
    [InlineData(
        "for (int j = 0; j < m; j++) { a[i, j] = j; b[i, j] = i; }",
        "TryGetRow(a, i, out var aRow) && TryGetRow(b, i, out var bRow)")]
    [InlineData(
        "for (int j = 0; j < m; j++) a[i, j] = Tick(ref calls);",
        "TryGetRow(a, i, out var row) && m <= row.Length")]
    [InlineData("for (int j = m; j > i; j--) a[i, j - 1] = 9 / j;", "m <= row.Length")]
    [InlineData(
        "for (int j = 0; j < m; j++) (a[i, j], a[0, j]) = (a[0, j], a[i, j]);",
        "(rowI[j], row0[j]) = (row0[j], rowI[j]);")]
    [InlineData("for (int j = 0; j < m; j++) sum += a[i, (j + 1) % m];", "row[(j + 1) % m]")]
    [InlineData("for (int j = 0; j < m; j++) b[v[i], j] = a[i + 1, j];", "b[v[i], j] = row[j];")]
    [InlineData("int j = 0;\nforeach (int value in v) a[i, j++] = value;", "row[j++] = value;")]
    public Task Falls_back_where_making_the_span_could_throw_too_early(string inner, string expected) =>
        Fixes(Nest(inner), expected, "private static bool TryGetRow<T>(T[,] array, int row, out Span<T> cells)");

    [Theory]
    [InlineData(
        "for (int j = 1; j < m; j++) t[i, j] = Tick(ref calls) + t[i, j - 1];",
        "Span<int> row = t.GetLength(1) > 0 ? MemoryMarshal.CreateSpan(ref t[i, 0], t.GetLength(1)) : default;")]
    [InlineData(
        "for (int j = m - 1; j >= 0; j--) t[i, j] += i > 0 ? t[i - 1, j] + j : 1;",
        "Span<int> rowAbove = i >= 1 && t.GetLength(1) > 0")]
    public async Task Needs_no_fallback_for_a_new_array(string inner, string expected) =>
        Assert.DoesNotContain("else", await Fixes(Nest(inner, "var t = new int[n, m];"), expected));

    [Fact]
    public async Task Needs_no_test_at_all_for_a_bordered_table() => Assert.DoesNotContain("default", await Fixes(
        """
        public static int Common(string x, string y)
        {
            var table = new int[x.Length + 1, y.Length + 1];
            for (int i = 1; i <= x.Length; i++)
                for (int j = 1; j <= y.Length; j++)
                    table[i, j] = x[i - 1] == y[j - 1]
                        ? table[i - 1, j - 1] + 1
                        : Math.Max(table[i - 1, j], table[i, j - 1]);
            return table[x.Length, y.Length];
        }
        """,
        "? rowAbove[j - 1] + 1\n: Math.Max(rowAbove[j], row[j - 1]);"));

    [Fact]
    public Task Knows_a_field_that_only_ever_holds_new_arrays() => Fixes(
        """
        private sealed class Board
        {
            private readonly int[,] cells;
            private readonly int[,] given;

            public Board(int size, int[,] other)
            {
                cells = new int[size, size];
                given = other;
            }

            public object Shift(int row, int count)
            {
                for (int x = 1; x < count; x++) cells[row, x] += x;
                for (int x = 1; x < count; x++) given[row, x] += x;
                return cells;
            }
        }

        public static object F(int[,] a, int size, int row, int count) => new Board(size, a).Shift(row, count);
        """,
        "ref cells[row, 0], cells.GetLength(1))",
        "TryGetRow(given, row, out var givenRow)");

    [Theory]
    [InlineData("cells = new int[size, size];", false)]
    [InlineData("if (size > 9) throw new ArgumentException(nameof(size)); this.cells = new int[size, size];", false)]
    [InlineData("if (size > 1) cells = new int[size, size];", true)]
    [InlineData("if (size < 2) return; cells = new int[size, size];", true)]
    [InlineData("Mark(0, 5); cells = new int[size, size];", true)]
    [InlineData("cells = new int[size, size]; if (size == 1) cells = null;", true)]
    [InlineData("(cells, _) = (new int[size, size], 0);", false)]
    public async Task Falls_back_for_a_field_only_if_it_may_still_be_null(string constructor, bool fallsBack)
    {
        string text = await Fixes($$"""
            private sealed class Board
            {
                private readonly int[,] cells;

                public Board(int size) { {{constructor}} }

                public object Mark(int row, int count)
                {
                    for (int x = 0; x < count; x++) if (row > 0) cells[row, x] += x;
                    return cells;
                }
            }

            public static object F(int size, int row, int count) => new Board(size).Mark(row, count);
            """);
        Assert.Equal(fallsBack, text.Contains("TryGetRow"));
    }

    [Theory]
    [InlineData("sealed class", "public bool Clears { init => cells = null; }", "new Board { Clears = true }")]
    [InlineData("sealed record", "public Board() { } private Board(Board other) { }", "new Board() with { }")]
    public Task Falls_back_for_a_field_that_may_lose_its_initial_array(string kind, string members, string board) =>
        Fixes(
            $$"""
            private {{kind}} Board
            {
                private readonly int[,] cells = new int[9, 9];

                {{members}}

                public object Mark(int row, int count)
                {
                    for (int x = 1; x < count; x++) if (row > 0) cells[row, x] += x;
                    return cells;
                }
            }

            public static object F(int row, int count) => ({{board}}).Mark(row, count);
            """,
            "TryGetRow(cells, row, out");

    [Fact]
    public Task Knows_the_arrays_that_the_callers_pass() => Fixes(
        """
        public static object F(byte n)
        {
            var cells = new int[n, n + 1];
            Shift(cells, n);
            return cells;
        }

        private static void Shift(int[,] cells, int n)
        {
            for (int i = 0; i < n; i++)
            {
                for (int j = 1; j <= n; j++) cells[i, j] = cells[i, j - 1] + j;
            }
        }
        """,
        "row = MemoryMarshal.CreateSpan(ref cells[i, 0], cells.GetLength(1));");

    [Theory]
    [InlineData("int part = 0;", "row = m > 0 && calls > 0", "default;\nfor (int j = 0; j < m; j++)")]
    [InlineData("int part = v[j];", "row = calls > 0 ?", "default;\nfor (int k = 0;")]
    [InlineData("int part = b[0, 0]++;", "row = calls > 0 ?", "default;\nfor (int k = 0;")]
    [InlineData("int part = 0; if (j < 2) continue;", "row = calls > 0 ?", "default;\nfor (int k = 0;")]
    [InlineData("int part = calls = j;", "row = calls > 0 ?", "default;\nfor (int k = 0;")]
    public Task Makes_a_span_outside_a_loop_that_reaches_it_unseen(string first, string test, string place) => Fixes(
        $$"""
        public static int F(int[,] a, int[,] b, int[] v, int i, int m, int calls)
        {
            int sum = 0;
            for (int j = 0; j < m; j++)
            {
                {{first}}
                for (int k = 0; k < calls; k++) part += a[i, k] * b[k, j];
                sum ^= part;
            }

            return sum;
        }
        """,
        test,
        place);

    [Fact]
    public Task Makes_a_tested_span_outside_every_loop_that_keeps_its_row() => Fixes(
        """
        public static object F(byte n, int m)
        {
            var t = new int[n, n];
            for (int i = 0; i < n; i++)
                for (int k = 0; k < m; k++)
                    for (int j = 1; j < n; j++)
                        t[i, j] += t[0, j - 1] + k;
            return t;
        }
        """,
        "ref t[0, 0], t.GetLength(1))",
        "t.GetLength(1));\nfor (int k = 0;");

    [Theory]
    [InlineData(true, "for (int j = 0; j <= i; j++) sum += a[i, j];")]
    [InlineData(true, "for (int j = 0; j <= i; j++) sum += a[i, j] + a[i + 1, j];")]
    [InlineData(false, "for (int j = 0; j <= i; j++) sum += a[i, j] + a[i + 1, j] + a[i + 2, j];")]
    [InlineData(false, "for (int j = 0; j <= i; j++) a[i, j] += Tick(ref calls);")]
    [InlineData(false, "for (int j = 0; j < m; j++) sum += a[i, j];")]
    [InlineData(false, "for (int j = 1; j < m; j++) sum += a[i, j];")]
    [InlineData(false, "for (int j = 0; j <= i; j++) sum += a[i, j] + a[0, j];")]
    public async Task Warns_only_if_the_fix_adds_a_line_or_two_and_no_guard(bool warns, string inner)
    {
        var finding = Assert.Single(await Product.AnalyzeAsync(Workspaces.Load(Nest(inner)), "HR4001"));
        Assert.False(finding.NeedsReview());
        Assert.Equal(warns ? DiagnosticSeverity.Warning : DiagnosticSeverity.Info, finding.Severity);
    }

    [Fact]
    public Task Keeps_the_overflow_of_an_index_wider_than_int() => Fixes(
        Nest(
            "for (int j = 0; j < m; j++) { sum += w[(ulong)calls]; sum += a[i, j]; }",
            "var w = new int[3]; _ = a.Rank;"),
        "TryGetRow");

    [Fact]
    public Task Leaves_an_address_whose_arithmetic_is_unchecked_only_in_the_loop() => Ignores(
        new(Nest("for (int j = 0; j < m; j++) unchecked { sum += a[i + calls, j]; }")) { Checked = true });

    [Fact]
    public async Task Adds_one_helper_for_all_parts_of_a_type()
    {
        static string Part(string method) => $$"""
            public static partial class Fixture
            {
                public static void {{method}}(int[,] a, int i, int m) { for (int j = 1; j < m; j++) a[i, j] += j; }
            }
            """;
        string text = await Fixes(new(Part("F")) { OtherFiles = [Part("G"), Part("H")] });
        Assert.Equal(2, text.Split("static bool").Length);
    }

    [Fact]
    public Task Changes_struct_cells_in_place() => Fixes(
        """
        public struct Cell
        {
            public int Heat;

            public void Cool() => Heat--;
        }

        public static void F(Cell[,,] cells, int z, int y, int n)
        {
            for (int x = 0; x < n; x++)
            {
                cells[z, y, x].Heat += x;
                cells[z, y, x].Cool();
                ref var cell = ref cells[z, y, x];
                cell.Heat *= 2;
            }

            for (int x = 1; x < n; x++) cells[z, y, x].Heat = cells[z - 1, y, x].Heat;
        }
        """,
        "row[x].Cool();",
        "ref row[x];",
        "TryGetRow3D(cells, z - 1, y, out var rowBefore)");

    [Fact]
    public Task Copies_a_loop_with_its_layout_and_comments() => Fixes(
        """
        public static int F(int[,] a, int i, int m)
        {
            int sum = 0;
            if (m > 2)
                for (int j = 1; j < m; j++)
                {
                    if (a[i, j] > 0)
                    {
                        sum += a[i, /* before */ j - 1]; // left

                        sum++;
                    }
                }
            else
                sum = -1;
            return sum;
        }
        """,
        "sum += row[j - 1]; // left\n\nsum++;");

    [Fact]
    public async Task Indents_a_stacked_loop_and_tests_its_rows_alike() => Assert.Contains(
        """
                for (var i = 0; i < n; i++)
                {
                    var aRow = m > 0 ? MemoryMarshal.CreateSpan(ref a[i, 0], a.GetUpperBound(1) + 1) : default;
                    var tRow = m > 0 ? MemoryMarshal.CreateSpan(ref t[i, 0], t.GetLength(1)) : default;
                    for (var j = 0; j < m; j++)
                        tRow[j] = 2 * aRow[j];
                }
        """,
        await Fixes("""
            public static int[,] F(int[,] a, int n, int m)
            {
                var t = new int[n, m];
                for (var i = 0; i < n; i++)
                for (var j = 0; j < m; j++)
                    t[i, j] = 2 * a[i, j];
                return t;
            }
            """));

    [Fact]
    public async Task Adds_its_helper_once_and_trusts_no_other()
    {
        const string Loop = "for (int j = 1; j < m; j++) a[i, j] += j;";
        static string Method(string name) => $"public static void {name}(int[,] a, int i, int m) {{ {Loop} }}";
        string first = await Fixes($"{Method("F")}\n{Method("G")}");
        string more = first.Replace("public static void G", $"{Method("H")}\npublic static void G");
        Assert.Equal(2, (await Fixes(more)).Split("static bool").Length);
        await Fixes(more.Replace("array.GetLowerBound(1) != 0 || ", ""), "TryGetRow2(a, i, out var row)");
    }

    [Fact]
    public Task Fits_generic_and_nullable_code() => Fixes(
        new("""
            private sealed class Table<T> where T : struct
            {
                public static void Shift(T[,]? cells, int row, int n)
                {
                    for (int j = 1; j < n; j++)
                        if (cells != null)
                            cells[row, j - 1] = cells[row, j];
                }
            }

            public static void F(long[,]? a, int row, int n) => Table<long>.Shift(a, row, n);
            """)
        { Nullable = true },
        "TryGetRow<TCell>(TCell[,]? array");

    [Fact]
    public Task Works_in_old_language_versions() => Fixes(
        new(Nest("for (int j = 0; j < m; j++) sum += a[i, j];\nfor (int j = 1; j < m; j++) sum += b[i, j];"))
        {
            Language = LanguageVersion.CSharp7_3,
        },
        "CreateSpan",
        "TryGetRow");

    [Fact]
    public Task Keeps_what_a_handler_sees() => Fixes(
        """
        public static int F(int[,] a, int i, int m)
        {
            int visits = 0;
            try
            {
                for (int j = 0; j < m; j++) { visits++; a[i, j] += j; }
            }
            catch (Exception) { }
            return visits;
        }
        """,
        "TryGetRow");

    [Fact]
    public Task Takes_no_reference_into_an_array_that_may_be_covariant() => Ignores("""
        public static int F(string[,] names, int i, int m)
        {
            object[,] cells = names;
            int found = 0;
            for (int j = 0; j < m; j++) found += cells[i, j] is null ? 0 : 1;
            return found;
        }
        """);

    [Theory]
    [InlineData("for (int j = 0; j < 3; j++) sum += a[i, j];")]
    [InlineData("for (int j = 0; j < m; j++) sum += a[j, i];")]
    [InlineData("for (int j = 0; j < m; j++) { sum += a[i, j]; i += sum & 1; }")]
    [InlineData("for (int j = 0; j < m; j++) { sum += a[i, j]; (a, b) = (b, a); }")]
    [InlineData("for (int j = 0; j < m; j++) { int k = j / 2; sum += a[k, j]; }")]
    [InlineData("for (int j = 0; j < m; j++) if (v[j] is int k) sum += a[k, j];")]
    [InlineData("Func<int, int> f = x => x;\nfor (int j = 1; j < m; j++) a[i, j] = f(j);")]
    [InlineData("for (int j = 0; j < m; j++) { const int K = 1; sum += a[K, j]; }")]
    [InlineData("for (int j = 0; j < m; j++) sum += ++(new int[2, 9])[0, j / 2];")]
    [InlineData("for (long j = 0; j < m; j++) sum += a[i, j];")]
    [InlineData("for (int j = 0; j < m; j++) Console.Write(a[i, j] + \" \");")]
    [InlineData("for (int j = 0; j < m; j++) ArgumentOutOfRangeException.ThrowIfNegative(a[i, j]);")]
    [InlineData("for (int j = 0; j < m; j++) sum += v.Count(x => x < a[i, j]);")]
    [InlineData("for (int j = 0; j < m; j++)\n{\n    sum += a[i, j];\n#if OTHER\n    a = b;\n#endif\n}")]
    public Task Ignores_loops_that_walk_no_row_or_would_not_gain(string inner) => Ignores(Nest(inner));

    [Fact]
    public Task Ignores_a_target_without_spans() => Ignores(
        new(Nest("for (int j = 0; j < m; j++) sum += a[i, j];")) { Frameworks = ["net10.0", "netstandard2.0"] });

    [Fact]
    public async Task Holds_a_span_in_an_iterator_only_where_the_language_allows()
    {
        const string Source = """
            public static IEnumerable<int> Sums(int[,] a, int n, int m)
            {
                for (int i = 0; i < n; i++)
                {
                    int sum = 0;
                    for (int j = 0; j < m; j++) sum += a[i, j];
                    yield return sum;
                    for (int j = 0; j < m; j++) yield return a[i, j];
                }
            }
            """;
        await Fixes(Source, "sum += row[j];", "yield return a[i, j];");
        await Ignores(new(Source) { Language = LanguageVersion.CSharp12 });
    }

    [Fact]
    public Task Asks_for_review_if_a_call_may_replace_the_array() => Suggests(
        """
        private static int[,] cells = new int[2, 9];

        private static void Grow() => cells = new int[2, 99];

        public static void F(int m)
        {
            for (int j = 0; j < m; j++) if (cells[1, j]++ > 5) Grow();
        }
        """,
        "'Grow()' may replace the array",
        "if (row[j]++ > 5)");

    [Fact]
    public Task Asks_for_review_rather_than_copy_a_long_loop() => Suggests(
        Nest("for (int j = 1; j < m; j++)\n{\n" + string.Concat(Enumerable.Repeat("    sum += a[i, j];\n", 13)) + "}"),
        "must start at index 0",
        "a.GetUpperBound(1) + 1");
}
