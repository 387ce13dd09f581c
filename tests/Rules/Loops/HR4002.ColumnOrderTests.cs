namespace Headroom.Tests.Loops;

public sealed class ColumnOrderTests() : RuleTests("HR4002")
{
    private const string Whole =
        "for (int j = 0; j < a.GetLength(1); j++)\n    for (int i = 0; i < a.GetLength(0); i++)";

    private const string Inside =
        "for (int j = 1; j < a.GetLength(1) - 1; j++)\n    for (int i = 1; i < a.GetLength(0) - 1; i++)";

    private const string Given = "for (int j = 0; j < m; j++)\n    for (int i = 0; i < n; i++)";

    private static Fixture Nest(string headers, string body) => new($$"""
        public static object F(int[,] a, int[,] b, int n, int m, List<int> log)
        {
            var (sum, real, any) = (0, 0.0, false);
            var t = new int[a.GetLength(0), a.GetLength(1)];
            var totals = new double[a.GetLength(1)];
            {{headers.Replace("\n", "\n    ")}}
                    {{body}}
            return (sum, real, any, t, totals);
        }
        """)
    { LowerBounds = false };

    [Theory]
    [InlineData(Whole, "a[i, j] = a[i, j] * 3 + i;")]
    [InlineData(Whole, "{ int cell = a[i, j]; if (cell < 0) continue; sum ^= cell; any = true; }")]
    [InlineData(Whole, "if (a[i, j] > sum) sum = a[i, j];")]
    [InlineData(Whole, "totals[j] += a[i, j] * 0.1;")]
    [InlineData(Whole, "t[i, j] = a[i, j] + j;")]
    [InlineData(Whole, "sum = a[i, j] + sum;")]
    [InlineData(Whole, "sum += a[i, j] * (int)totals[i * m + j];")]
    [InlineData(Whole, "if (a[i, j] == 2) return true;")]
    [InlineData(Inside, "a[i, j] += a[i - 1, j] + a[i, j - 1] + a[i + 1, j + 1];")]
    [InlineData(Given, "sum += a[i, j] * b[i, j];")]
    [InlineData(
        "for (int j = a.GetUpperBound(1); j >= 1; j--)\n    for (int i = 0; i < a.GetLength(0) - 1; i++)",
        "a[i, j] += a[i + 1, j - 1];")]
    public async Task Swaps_where_the_order_cannot_be_seen(string headers, string body) =>
        await Fixes(Nest(headers, body), string.Join("\n", headers.Split('\n').Reverse()) + "\n" + body);

    [Theory]
    [InlineData(Whole, "real += a[i, j] * 0.1;", "'real' would be rounded differently")]
    [InlineData(Whole, "checked { sum += a[i, j]; }", "may overflow in only one order")]
    [InlineData(Whole, "a[i, j] = 9 / a[i, j];", "if '9 / a[i, j]' throws")]
    [InlineData(Whole, "a[i, j] += b[i, j];", "if 'b[i, j]' throws")]
    [InlineData(Whole, "sum += t[i, j] + t[0, (long)a[i, j] * n];", "other iterations would have run")]
    [InlineData(
        "for (int j = 0; j < a.Length; j++)\n    for (int i = 0; i < a.GetLength(0); i++)",
        "sum += a[i, j];",
        "'a.Length' may throw")]
    [InlineData(Given, "a[i, j]++;", "if 'a[i, j]' throws")]
    [InlineData(Given, "if (a[i, j] == 2) return true;", "if 'a[i, j]' throws")]
    [InlineData(Inside, "b[i, j] = a[i + 1, j - 1];", "'b' and 'a' may be the same memory")]
    [InlineData(Whole, "a[i, j] = Comparer<int>.Default.Compare(i, j);", "would run in another order")]
    [InlineData(
        "for (int j = 0; j < m; j++)\n    for (int i = 0; i < b.GetLength(0); i++)",
        "sum += b[i, j];",
        "'b.GetLength(0)' may throw")]
    public Task Offers_a_swap_that_needs_review(string headers, string body, string reason) =>
        Suggests(Nest(headers, body), reason, headers.Split('\n')[0] + "\n" + body);

    [Fact]
    public Task Reports_a_triangle_without_a_fix() => Suggests(
        Nest("for (int j = 0; j < m; j++)\n    for (int i = j; i < n; i++)", "sum += a[i, j];"), "worked out anew");

    [Theory]
    [InlineData(Inside, "a[i, j] += a[i + 1, j - 1];")]
    [InlineData(Whole, "t[j, i] = a[i, j];")]
    [InlineData(Whole, "log.Add(a[i, j]);")]
    [InlineData(Whole, "a[i, j] = Random.Shared.Next(i);")]
    [InlineData(Whole, "a[i, j] = Console.In.Read();")]
    [InlineData(Whole, "a[i, j] = int.Parse(Console.ReadLine());")]
    [InlineData(Whole, "t[i, j] = (int)totals[j * n + i];")]
    [InlineData(Whole, "{ int at = (j * n + i) * 4; t[i, j] = log[at + 1]; }")]
    [InlineData("for (int j = 0; j < m; j++) unchecked {\n    for (int i = 0; i < n + m; i++)", "sum += a[i, j]; }")]
    [InlineData(Whole, "sum = sum * 3 + a[i, j];")]
    [InlineData(Whole, "sum = a[i, j];")]
    [InlineData(Whole, "a[i, j] = sum++;")]
    [InlineData(Whole, "{ sum += a[i, j]; sum ^= i; }")]
    [InlineData(Whole, "if (a[i, j] == 2) sum = 1; else sum = 2;")]
    [InlineData(Whole, "if (a[i, j] == 2) return i;")]
    [InlineData(Whole, "if (a[i, j]++ == 2) break;")]
    [InlineData("for (int j = 0; j < 3; j++)\n    for (int i = 0; i < n; i++)", "sum += a[i, j];")]
    [InlineData("for (int j = 0; j < m; j++)\n    for (sum = 0; sum < n; sum++)", "t[sum, j] = 1;")]
    public Task Ignores_a_nest_that_relies_on_its_order_or_would_not_gain(string headers, string body) =>
        Ignores(Nest(headers, body));

    [Fact]
    public Task Swaps_with_given_bounds_if_indexes_are_assumed_valid() => Fixes(
        Nest(Given, "a[i, j] += b[i, j];") with
        {
            Settings = ["headroom_assume_valid_indexes = true"],
            ValidInputsOnly = true,
        },
        "i++)\nfor (int j");

    [Fact]
    public Task Asks_for_review_if_a_checked_index_may_overflow() => Suggests(
        Nest("for (int j = m; j <= n; j++)\n    for (int i = 0; i < sum; i++)", "any |= a[i, j] > 0;") with
        {
            Checked = true,
        },
        "'j++' may throw");

    [Fact]
    public async Task Suggests_the_swap_with_its_break_even()
    {
        var solution = Workspaces.Load(Nest(Whole, "sum += a[i, j];"));
        var finding = Assert.Single(await Product.AnalyzeAsync(solution, "HR4002"));
        Assert.Equal(Microsoft.CodeAnalysis.DiagnosticSeverity.Info, finding.Severity);
        Assert.EndsWith("(pays from about 1,000 rows)", finding.GetMessage());
    }

    [Fact]
    public Task Swaps_the_outermost_and_innermost_of_three_loops() => Fixes(
        new("""
            public static void F(int[,,] a)
            {
                int x, y, z;
                for (x = 0; x < a.GetLength(2); x++)
                    for (y = 1; y < a.GetLength(1); y++)
                        for (z = 0; z < a.GetLength(0); z++)
                            a[z, y, x] += a[z, y - 1, x];
            }
            """)
        { LowerBounds = false, Frameworks = ["netstandard2.0"] },
        "z++)\nfor (y = 1; y < a.GetLength(1); y++)\nfor (x = 0;");

    [Theory]
    [InlineData("i", "n")]
    [InlineData("n", "i")]
    public Task Ignores_a_header_whose_field_the_inner_index_would_hide(string outer, string middle) => Ignores($$"""
        private static readonly int i = 6;

        public static int F(int[,,] a, int n)
        {
            int sum = 0;
            for (int k = 0; k < {{outer}}; k++)
                for (int j = 0; j < {{middle}}; j++)
                    for (int i = 0; i < n; i++)
                        sum += a[i, j, k];
            return sum;
        }
        """);

    [Theory]
    [InlineData("new double[n, n]", "for (int k = 0; k < n; k++) c[i, j] += a[i, k] * b[k, j];", false)]
    [InlineData(
        "new double[n, n]",
        "{ double sum = 0; for (int k = 0; k < n; k++) sum += a[i, k] * b[k, j]; c[i, j] = sum; }",
        false)]
    [InlineData(
        "(double[,])a.Clone()",
        "{ c[i, j] = 0; for (int k = 0; k < n; k++) c[i, j] += b[k, j] * a[i, k]; }",
        true)]
    public async Task Offers_the_i_k_j_order_for_a_matrix_product(string result, string cell, bool zeroes)
    {
        var fixture = new Fixture($$"""
            public static double[,] F(double[,] a, double[,] b)
            {
                int n = a.GetLength(0);
                var c = {{result}};
                for (int i = 0; i < n; i++)
                    for (int j = 0; j < n; j++)
                        {{cell}}
                return c;
            }
            """)
        { ValidInputsOnly = true };
        await Suggests(fixture, "Multiply in i-k-j order");

        var before = Workspaces.Load(fixture);
        var finding = Assert.Single(await Product.AnalyzeAsync(before, "HR4002"));
        var after = await (await Product.LightbulbAsync(before, finding))!.ApplyAsync(before);
        string text = string.Concat(await after.TextsAsync());
        Assert.True(text.IndexOf("int k") < text.LastIndexOf("int j"), text);
        Assert.Equal(zeroes, text.Contains("c[i, j] = 0;"));
        await Behaviour.AssertSameAsync(fixture, before, after);
    }
}
