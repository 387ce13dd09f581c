namespace Headroom.Tests.Loops;

/// <summary>Where the size of an array can be seen, a fix needs no guard. Where it only seems so, it does.</summary>
public sealed class ArraySizeTests() : LoopReplacementTests("HR4005")
{
    private const string Guarded = "if (cells.Length >= 20)";

    [Theory]
    [InlineData("readonly int[] cells; public Table() => cells = new int[20];")]
    [InlineData(
        "int[] cells; public Table() { this.cells = new int[20]; Renew(); } void Renew() => cells = new int[4 * 5];")]
    [InlineData("int[] cells = null; public Table() => cells = new int[20];")]
    [InlineData("static readonly int[] cells = new int[20];")]
    [InlineData("readonly int[] cells = new int[20];\n#if TRACING\nint calls;\n#endif")]
    public Task Knows_a_size_that_every_store_gives(string members) =>
        Fixes(Table(members), "Reset() { Array.Fill(cells, 1");

    [Theory]
    [InlineData("readonly int[] cells = new int[20]; public Table() => cells = new int[9];")]
    [InlineData("int[] cells = new int[20]; public Table() => Array.Resize(ref cells, 9);")]
    [InlineData("int[] cells = new int[20]; public Table() => (cells, _) = (new int[9], 0);")]
    [InlineData(
        """
        int[] cells = new int[20]; public Table() =>
            Shrink(this); static void Shrink(Table other) => other.cells = other.cells[..9];
        """)]
    [InlineData("public int[] cells = new int[20];")]
    [InlineData("readonly int[] cells = new int[20];\n#if SMALL\npublic Table() => cells = new int[9];\n#endif")]
    public Task Keeps_the_guard_if_the_field_may_hold_another_size(string members) => Fixes(Table(members), Guarded);

    [Fact]
    public Task Keeps_the_exception_of_a_field_that_is_not_set_yet() =>
        Fixes(
            Table("int[] cells; public void Later() => cells = new int[20];"),
            "Array.Fill(cells, 1, 0, cells.Length);");

    [Fact]
    public Task Knows_the_array_that_was_assigned_last() => FixesEach(
        (
            """
            object F()
            {
                var a = new byte[9];
                a[0] = 1;
                a = new byte[32];
                for (int i = 0; i < 32; i++) a[i] = 5;
                return a;
            }
            """,
            "Array.Fill(a, (byte)5); return a;"),
        ("object F(int[] a, byte n) { a = new int[n]; for (int i = 0; i < n; i++) a[i] = 5; return a; }",
            "Array.Fill(a, 5); return a;"),
        ("object F(sbyte size) { int n = size; var a = new int[n]; for (int i = 0; i < n; i++) a[i] = 5; return a; }",
            "new int[n]; Array.Fill(a, 5); return a;"));

    [Fact]
    public Task Keeps_the_guard_if_the_array_may_have_been_replaced_since() => FixesEach(
        (
            """
            object F(int[] a, int[] b)
            {
                a = new int[32];
                if (b != null) a = b;
                for (int i = 0; i < 32; i++) a[i] = 5;
                return a;
            }
            """,
            "if (a.Length >= 32)"),
        (
            """
            object F(int[] a, int[] b)
            {
                a = new int[32];
                for (int k = 0; k < 2; k++) { for (int i = 0; i < 32; i++) a[i] = k; a = b; }
                return a;
            }
            """,
            "if (a.Length >= 32)"),
        (
            """
            object F(int[] a, byte size)
            {
                int n = size;
                a = new int[n];
                n++;
                for (int i = 0; i < n; i++) a[i] = 5;
                return a;
            }
            """,
            "n <= a.Length)"));

    [Fact]
    public Task Keeps_the_guard_if_a_callee_or_an_alias_replaces_the_array() => Fixes(
        """
        static int[] cells;
        static void Shrink() => cells = cells[..9];
        public static object Callee()
        {
            cells = new int[32];
            Shrink();
            try { for (int i = 0; i < 32; i++) cells[i] = 5; } catch (SystemException) { }
            return cells;
        }
        public static object Alias(int[] b)
        {
            int[] a = null;
            ref int[] other = ref a;
            a = new int[32];
            other = b;
            for (int i = 0; i < 32; i++) a[i] = 5;
            return a;
        }
        """,
        "if (cells.Length >= 32)");

    [Fact]
    public Task Does_not_take_a_null_field_of_known_size_for_an_empty_span() => Fixes(
        """
        static int[] cells;
        public static int F(bool isSet)
        {
            cells = null;
            if (isSet) cells = new int[20];
            int n = 0;
            for (int i = 0; i < 20; i++) if (cells[i] == 0) n++;
            return n;
        }
        """,
        ".Count(0)");

    [Fact]
    public Task Is_silent_if_the_array_is_too_short_for_the_call() =>
        IgnoresEach("object F(int n) { var a = new short[6]; for (int i = 0; i < n; i++) a[i] = 1; return a; }");

    private static string Table(string members) => $$"""
        sealed class Table
        {
        {{members}}
            public object Cells => cells;
            public void Reset() { for (int i = 0; i < 20; i++) cells[i] = 1; }
        }
        public static object F()
        {
            var table = new Table();
            string threw = null;
            Run(table, ref threw);
            return (table.Cells, threw);
        }
        static void Run(Table table, ref string threw)
        {
            try { table.Reset(); } catch (Exception e) { threw = e.GetType().Name; }
        }
        """;
}
