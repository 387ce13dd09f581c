namespace Headroom.Tests.Collections;

public sealed class FewConstantsTests() : RuleTests("HR1009")
{
    [Fact]
    public Task Writes_the_pattern_at_the_only_search() => Fixes(
        """
        private const string Get = "GET /";
        private static readonly HashSet<char> Vowels = new() { 'a', 'e', 'a' };
        private static readonly string[] Safe = { Get, "a" };
        private static readonly List<long> Sizes = [-1, 1L, 1, 1 | 2];
        private static readonly DayOfWeek[] Days = [DayOfWeek.Sunday];

        public static bool F(char c, string s) => Vowels.Contains(c) == true && !Safe.Contains(s ?? "b");
        public static string G(long n, DayOfWeek day) => Sizes.Contains(n).ToString() + !Days.Contains(day);
        """,
        "c is 'a' or 'e' == true && (s ?? \"b\") is not (Get or \"a\")",
        "(n is -1 or 1L or (1 | 2)).ToString() + (day is not DayOfWeek.Sunday)");

    [Fact]
    public Task Writes_a_method_for_several_searches_or_a_comment() => Fixes(
        new(
            """
            private const int Limit = 2;

            /// <summary>They change nothing.</summary>
            private static readonly IReadOnlySet<string> SafeVerbs = new HashSet<string> { "a", "b" };
            private static readonly int[] Limits = { Limit, 3 };
            private static readonly HashSet<int> Ports = [1, 2];

            public static bool F(string verb, int Limit) => SafeVerbs.Contains(verb) || Limits.Contains(Limit);

            public static bool G(int a, int b) => Ports.Contains(a) && Ports.Contains(b);
            """)
        { Nullable = true },
        "/// <summary>They change nothing.</summary>\nprivate static bool IsSafeVerb(string? value) => value is",
        "IsLimit(Limit)",
        "IsPort(a) && IsPort(b)");

    [Fact]
    public Task Suggests_where_the_field_starts_other_initialisers() => Suggests(
        """
        static readonly int Start = Environment.TickCount;
        static readonly int[] Few = { 1, 2 };
        static bool F(int n) => Few.Contains(n);
        """,
        "also initialises",
        "n is 1 or 2");

    [Theory]
    [InlineData("static int G() => Few.Count;")]
    [InlineData("static void G() => Few.Add(3);")]
    [InlineData("static ICollection<int> All => Few;")]
    [InlineData("static int G(int[] all) => all.Count(Few.Contains);")]
    [InlineData("static bool G() => Few.Contains(5);")]
    [InlineData("static bool G(byte b) => Few.Contains(b);")]
    [InlineData("static void G(int n) => Few.Contains(n);")]
    [InlineData("static void G(int n) { Few.Contains(n); }")]
    [InlineData("static System.Linq.Expressions.Expression<Func<int, bool>> G() => n => Few.Contains(n);")]
    [InlineData("/// <see cref=\"Few\"/>\nstatic void G() { }")]
    [InlineData("#if OTHER\nstatic void G() => Few.Clear();\n#endif")]
    public Task Ignores_a_set_with_other_uses(string member) =>
        Ignores($"static readonly HashSet<int> Few = [1, 300];\nstatic bool F(int n) => Few.Contains(n);\n{member}");

    [Theory]
    [InlineData("static readonly HashSet<string> Few = new(StringComparer.OrdinalIgnoreCase) { \"a\" };")]
    [InlineData("static readonly HashSet<string> Few = new(Environment.GetCommandLineArgs()) { \"a\" };")]
    [InlineData("static readonly string[] Few = { \"a\", Environment.NewLine };")]
    [InlineData("internal static readonly string[] Few = { \"a\" };")]
    [InlineData("static readonly bool Early = F(\"a\"); static readonly string[] Few = { \"a\" };")]
    [InlineData("static readonly string[] Few = {\n#if OTHER\n\"b\",\n#endif\n\"a\" };")]
    public Task Ignores_other_sets(string field) => Ignores($"{field}\nstatic bool F(string s) => Few.Contains(s);");

    [Fact]
    public Task Puts_its_method_above_private_instance_methods() => Fixes(
        """
        public static int F(int n) => new Counter().Count(n);
        private sealed class Counter
        {
            private static readonly int[] Sizes = { 1, 2 };

            public int Count(int n) => Sizes.Contains(n) ? 1 : Next(n);

            private int Next(int n) => Sizes.Contains(n + 1) ? 2 : 0;
        }
        """,
        "private static bool IsSize(int value) => value is 1 or 2;\n\nprivate int Next");

    [Fact]
    public Task Ignores_an_old_language_version() => Ignores(
        new("static readonly int[] Few = { 1 }; static bool F(int n) => Few.Contains(n);")
        {
            Frameworks = ["netstandard2.0"],
        });
}
