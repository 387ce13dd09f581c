namespace Headroom.Tests.Strings;

public sealed class ConstantCharsTests() : RuleTests("HR3004")
{
    private static string Method(string value) =>
        $"const char Comma = ',';\npublic static object F(string s, int n) => {value};";

    [Theory]
    [InlineData("s.IndexOfAny(new[] { 'a' }, n, 1)", "s.IndexOf('a', n, 1)")]
    [InlineData("s?.LastIndexOfAny(['a'], n)", "s?.LastIndexOf('a', n)")]
    [InlineData("s.TrimEnd(\"a\".ToCharArray())", "s.TrimEnd('a')")]
    [InlineData(
        "s.Split(new char[] { Comma }, n, StringSplitOptions.RemoveEmptyEntries)",
        "s.Split(Comma, n, StringSplitOptions.RemoveEmptyEntries)")]
    [InlineData("s.Split(new[] { 'a' }, 0)", "s.Split('a', 0)")]
    [InlineData("s.IndexOfAny(new[] { ',', ';' })", "s.IndexOfAny(CommaOrSemicolon)")]
    [InlineData("s == null ? 0 : s.LastIndexOfAny(\"a,;\".ToCharArray())", "s.AsSpan().LastIndexOfAny('a', ',', ';')")]
    [InlineData(
        "s.IndexOfAny(new[] { 'é', '\"', ' ', 'b', '\\u2713', '\\t' })",
        "SearchValues<char> SpecialChars = SearchValues.Create(\"é\\\" b\\u2713\\t\");",
        "s.AsSpan(0, s.Length).IndexOfAny(SpecialChars)")]
    [InlineData(
        "s == null ? 0 : s.IndexOfAny([Comma, 'a', 'b', 'c'])",
        "SearchValues.Create([Comma, 'a', 'b', 'c'])",
        "s.AsSpan().IndexOfAny(SpecialChars)")]
    [InlineData("s.IndexOfAny(new[] { 'a', 'b', 'c', 'd' })", "char[] SpecialChars", "s.IndexOfAny(SpecialChars)")]
    [InlineData("s.Trim(\"\\u2713a\".ToCharArray())", "TrimChars = \"\\u2713a\".ToCharArray();")]
    [InlineData("s.Trim(\"\\u2713\".ToCharArray())", "s.Trim('\\u2713')")]
    [InlineData("s.AsSpan().IndexOfAnyExcept(\"abcdef\")", "s.AsSpan().IndexOfAnyExcept(AllowedChars)")]
    [InlineData(
        "(s.IndexOfAny(new[] { ',', ';' }, n), s.Split(new[] { ',', ';' }))",
        "Comma = ',';\n\nprivate static readonly char[] CommaOrSemicolon = { ',', ';' };",
        "(s.IndexOfAny(CommaOrSemicolon, n), s.Split(CommaOrSemicolon))")]
    [InlineData("s.Trim('a', ' ').Split(separator: new[] { 'b' })", "s.Trim(TrimChars).Split(separator: Separators)")]
    [InlineData("s?.IndexOfAny(new[] { 'a', 'b', 'c', 'd' })", "char[] SpecialChars", "s?.IndexOfAny(SpecialChars)")]
    public Task Does_without_the_array(string value, params string[] expected) => Fixes(Method(value), expected);

    [Theory]
    [InlineData("(s.Trim(new char[0]), s.Trim(new char[] { }), s.Trim('a'))")]
    [InlineData("(s.Split(',', ';'), s.Split(\",;\"), s.Split(new[] { \"a\" }, StringSplitOptions.None))")]
    [InlineData("(s.IndexOfAny(new[] { 'a', (char)n }), s.IndexOfAny([.. s]), s.IndexOfAny(s.ToCharArray()))")]
    [InlineData("(s.AsSpan().IndexOfAny(\"abc\"), unchecked(s.Trim(new[] { 'a', (char)-1 })))")]
    public Task Ignores_other_calls(string value) => Ignores(Method(value));

    [Fact]
    public Task Ignores_a_local_constant_and_code_that_runs_once() => Ignores("""
        public static readonly string[] Once = "a,b".Split(new[] { ',', ';' });
        public static string F(string s) { const char Pad = ' '; return s.Trim(new[] { Pad, 'a' }); }
        """);

    [Fact]
    public Task Has_the_field_ready_for_other_initialisers() => Fixes(
        """
        static readonly string Early = Clean("a b a");
        static string Clean(string s) => s.Trim(new[] { 'a', 'b' });
        public static string F() => Early;
        """,
        "s.Trim(TrimChars.Instance)");

    [Fact]
    public Task Has_the_field_ready_for_another_part() => Fixes(
        """
        public static partial class Fixture
        {
            static readonly string Early = F("a b a");
        }

        public static partial class Fixture
        {
            public static string F(string s) => s.Trim(new[] { 'a', 'b' }) + Early;
        }
        """,
        "s.Trim(TrimChars.Instance)");

    [Fact]
    public Task Turns_a_field_that_is_only_searched_for_into_SearchValues() => Fixes(
        """
        static readonly char[] Stops = { ',', ';', 'a', 'b', 'c', ' ' };
        public static int F(string s) => s.IndexOfAny(Stops) + s.AsSpan().LastIndexOfAnyExcept(Fixture.Stops);
        """,
        "SearchValues<char> Stops = SearchValues.Create(\",;abc \");",
        "s.AsSpan(0, s.Length).IndexOfAny(Stops)");

    [Theory]
    [InlineData("private", "Stops[0] = 'x'")]
    [InlineData("private", "s.IndexOfAny(Stops, 1)")]
    [InlineData("private", "(System.Linq.Expressions.Expression<Func<int>>)(() => s.IndexOfAny(Stops))")]
    [InlineData("internal", "0")]
    public Task Ignores_a_field_with_other_uses(string access, string use) => Ignores($$"""
        {{access}} static readonly char[] Stops = { ',', ';', 'a', 'b', 'c', ' ' };
        public static object F(string s) => (s.IndexOfAny(Stops), {{use}});
        """);

    [Fact]
    public Task Uses_only_what_every_target_has() => Fixes(
        new(Method("""
            (s.Split(new[] { ',' }), s.IndexOfAny(new[] { 'a', 'b', 'c', 'd' }),
                s.IndexOfAny(new[] { 'a' }), s.Trim('a'))
            """))
        { Frameworks = ["net10.0", "netstandard2.0"] },
        "(s.Split(CommaChars), s.IndexOfAny(SpecialChars),\ns.IndexOf('a'), s.Trim('a'))");

    [Theory]
    [InlineData("static readonly int Stamp = Fixture.Clock++;")]
    [InlineData("[ThreadStatic] static int Stamp = 1;")]
    [InlineData("static int Stamp { get; } = Fixture.Clock;")]
    [InlineData("static readonly int Stamp;\nstatic Cleaner() => Stamp = Fixture.Clock++;")]
    [InlineData("const int Stamp = 0;\n#if TRACED\nstatic readonly int Traced = Fixture.Clock++;\n#endif")]
    public Task Does_not_wake_other_initialisers(string members) => Fixes(
        $$"""
        public static class Fixture
        {
            public static int Clock;
            public static string F() => Cleaner.Clean("aba") + ++Clock + Cleaner.Read();
        }

        static class Cleaner
        {
        {{members}}
            public static string Clean(string s) => s.Trim(new[] { 'a', ' ' });
            public static int Read() => Stamp;
        }
        """,
        "s.Trim(TrimChars.Instance)");

    [Fact]
    public Task Joins_fields_whose_initialisers_are_inert() => Fixes(
        """
        static readonly Dictionary<string, int> Counts = new(StringComparer.Ordinal);
        static readonly int[] Sizes = [1, 2];
        static readonly Lazy<int> Late = new(() => Environment.ProcessorCount);

        public static string F(string path) => path.Trim(new[] { 'a', 'b' });
        """,
        "ProcessorCount);\n\nprivate static readonly char[] PathTrimChars = ['a', 'b'];");

    [Fact]
    public Task Adds_no_field_to_those_that_reflection_lists() => Fixes(
        """
        private const string Red = "red";
        public static string F(string s) => s.Trim(new[] { 'a', 'b' }) + Red + typeof(Fixture)
            .GetFields(System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Static).Length;
        """,
        "s.Trim(TrimChars.Instance)");

    [Fact]
    public Task Keeps_the_lines_of_a_long_list() => Fixes(
        Method("""
            s.Split(new[]
                {
                    'a', 'b', // letters
                    '0', '1',
                })
            """),
        "Separators = new[]\n{\n'a', 'b', // letters\n'0', '1'\n};");

    [Fact]
    public Task Ignores_a_field_that_may_be_searched_for_before_it_is_set() => Ignores("""
        static readonly int Early = F("a");
        static readonly char[] Stops = { ',', ';', 'a', 'b', 'c', 'd' };
        public static int F(string s) => s.AsSpan().IndexOfAny(Stops) + Early;
        """);

    [Fact]
    public Task Keeps_to_the_string_when_an_extension_could_take_the_span() => Fixes(
        """
        static int IndexOfAny(this ReadOnlySpan<char> text, char first, char second) => -2;
        public static int F(int n) => $"{n}".IndexOfAny(new[] { '-', '.' });
        """,
        ".IndexOfAny(DashOrDot)");
}
