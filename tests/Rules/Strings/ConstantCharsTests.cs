namespace Headroom.Tests.Strings;

public sealed class ConstantCharsTests() : RuleTests("HR3004")
{
    private static string Method(string value) => $"const char Comma = ',';\npublic static object F(string s, int n) => {value};";

    [Theory]
    [InlineData("s.IndexOfAny(new[] { 'a' }, n, 1)", "s.IndexOf('a', n, 1)")]
    [InlineData("s?.LastIndexOfAny(['a'], n)", "s?.LastIndexOf('a', n)")]
    [InlineData("s.TrimEnd(\"a\".ToCharArray())", "s.TrimEnd('a')")]
    [InlineData("s.Split(new char[] { Comma }, n, StringSplitOptions.RemoveEmptyEntries)", "s.Split(Comma, n, StringSplitOptions.RemoveEmptyEntries)")]
    [InlineData("s.Split(new[] { 'a' }, 0)", "s.Split('a', 0)")]
    [InlineData("s.IndexOfAny(new[] { ',', ';' })", "s.AsSpan(0, s.Length).IndexOfAny(',', ';')")]
    [InlineData("s == null ? 0 : s.LastIndexOfAny(\"a,;\".ToCharArray())", "s.AsSpan().LastIndexOfAny('a', ',', ';')")]
    [InlineData("s.IndexOfAny(new[] { 'é', '\"', ' ', 'b' })", "SearchValues<char> SoughtChars = SearchValues.Create(\"\\u00E9\\\" b\");", "s.AsSpan(0, s.Length).IndexOfAny(SoughtChars)")]
    [InlineData("s.IndexOfAny([Comma, 'a', 'b', 'c'])", "SearchValues.Create(new[] { Comma, 'a', 'b', 'c' })")]
    [InlineData("s.AsSpan().IndexOfAnyExcept(\"abcdef\")", "s.AsSpan().IndexOfAnyExcept(AllowedChars)")]
    [InlineData("(s.IndexOfAny(new[] { ',', ';' }, n), s.Split(new[] { ',', ';' }))", "Comma = ',';\n\nprivate static readonly char[] CommaOrSemicolon = { ',', ';' };", "(s.IndexOfAny(CommaOrSemicolon, n), s.Split(CommaOrSemicolon))")]
    [InlineData("s.Trim('a', ' ').Split(separator: new[] { 'b' })", "s.Trim(TrimmedChars).Split(separator: Separators)")]
    [InlineData("s?.IndexOfAny(new[] { 'a', 'b', 'c', 'd' })", "char[] SoughtChars", "s?.IndexOfAny(SoughtChars)")]
    public Task Does_without_the_array(string value, params string[] expected) => Fixes(Method(value), expected);

    [Theory]
    [InlineData("(s.Trim(new char[0]), s.Trim(new char[] { }), s.Trim('a'), s.Split(',', ';'), s.Split(\",;\"), s.Split(new[] { \"a\" }, StringSplitOptions.None))")]
    [InlineData("(s.IndexOfAny(new[] { 'a', (char)n }), s.IndexOfAny([.. s]), s.IndexOfAny(s.ToCharArray()), s.AsSpan().IndexOfAny(\"abc\"))")]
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
        "TrimmedChars = { 'a', 'b' };\n\nstatic readonly string Early");

    [Fact]
    public Task Asks_when_another_part_may_start_sooner() => Suggests(
        """
        public static partial class Fixture { static readonly string Early = F("a b a"); }
        public static partial class Fixture { public static string F(string s) => s.Trim(new[] { 'a', 'b' }) + Early; }
        """,
        "another part",
        "s.Trim(TrimmedChars)");

    [Fact]
    public Task Turns_a_field_that_is_only_searched_for_into_SearchValues() => Fixes(
        """
        static readonly char[] Stops = { ',', ';', 'a', ' ' };
        public static int F(string s) => s.IndexOfAny(Stops) + s.AsSpan().LastIndexOfAnyExcept(Fixture.Stops);
        """,
        "SearchValues<char> Stops = SearchValues.Create(\",;a \");",
        "s.AsSpan(0, s.Length).IndexOfAny(Stops)");

    [Theory]
    [InlineData("private", "Stops[0] = 'x'")]
    [InlineData("private", "s.IndexOfAny(Stops, 1)")]
    [InlineData("private", "(System.Linq.Expressions.Expression<Func<int>>)(() => s.IndexOfAny(Stops))")]
    [InlineData("internal", "0")]
    public Task Ignores_a_field_with_other_uses(string access, string use) =>
        Ignores($"{access} static readonly char[] Stops = {{ ',', ';', 'a', ' ' }};\npublic static object F(string s) => (s.IndexOfAny(Stops), {use});");

    [Fact]
    public Task Uses_only_what_every_target_has() => Fixes(
        new(Method("(s.Split(new[] { ',' }), s.IndexOfAny(new[] { 'a', 'b', 'c', 'd' }), s.IndexOfAny(new[] { 'a' }), s.Trim('a'))")) { Frameworks = ["net10.0", "netstandard2.0"] },
        "(s.Split(CommaOnly), s.IndexOfAny(SoughtChars), s.IndexOf('a'), s.Trim('a'))");
}
