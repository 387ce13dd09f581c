namespace Headroom.Tests.Collections;

public sealed class SubstringKeyTests() : RuleTests("HR1011")
{
    private const string Tables = """
        static readonly Dictionary<string, int> Units = new() { ["a"] = 1, [""] = 2 };
        static readonly HashSet<string> Words = new(StringComparer.OrdinalIgnoreCase) { "a", "b" };

        """;

    [Fact]
    public Task Looks_spans_up_and_still_throws_for_null() => Fixes(
        Tables + """
        public static int Part(string text, int start, int length) =>
            Units.TryGetValue(text.Substring(start, length), /* stays */ out int unit) ? unit : -1;
        public static bool Rest(string text) => Words.Contains(text.Substring(1).Trim());
        public static int Entry(string text) => Units[text[..^1]];
        """,
        "Units.GetAlternateLookup<ReadOnlySpan<char>>().TryGetValue(text.AsSpan(0, text.Length).Slice(start, length),",
        ".Contains(text.AsSpan(1, text.Length - 1).Trim())",
        "Units.GetAlternateLookup<ReadOnlySpan<char>>()[text.AsSpan(0, text.Length)[..^1]]");

    [Fact]
    public Task Retypes_a_local_that_is_only_a_key() => Fixes(
        Tables + """
        public static int F(string line)
        {
            int space = line.IndexOf(' ');
            string name = line[..space];
            return Words.Contains(name) ? Units[name] : -1;
        }
        """,
        "ReadOnlySpan<char> name = line.AsSpan()[..space];");

    [Theory]
    [InlineData("static bool F(HashSet<string> given, string s) => given.Contains(s.Substring(1));", "comparer")]
    [InlineData(
        "static HashSet<string> set = new(); static void Use(IEqualityComparer<string> c) => set = new(c);"
        + "static bool F(string s) => set.Contains(s.Substring(1));",
        "comparer")]
    [InlineData("static string Next() => null; static bool F() => Words.Contains(Next().Substring(0));", "may be null")]
    public Task Suggests_where_it_may_act_otherwise(string members, string reason) =>
        Suggests(Tables + members, reason, "GetAlternateLookup");

    [Theory]
    [InlineData("static void F(string s) { var key = s[1..]; if (!Words.Contains(key)) Words.Add(key); }")]
    [InlineData("static void F(string s) => Units[s.Substring(1)] = 1;")]
    [InlineData("static void F(string s) => Units[s.Substring(1)]++;")]
    [InlineData("static object F(string s) => new Dictionary<string, List<int>> { [s.Substring(1)] = { 1 } };")]
    [InlineData("static bool? F(string s) => Words?.Contains(s.Substring(1));")]
    [InlineData("static bool F(List<string> list, string s) => list.Contains(s.Substring(1));")]
    [InlineData("class Own : HashSet<string> { } static bool F(Own own, string s) => own.Contains(s.Substring(1));")]
    [InlineData("static Func<bool> F(string s) { var key = s[1..]; return () => Words.Contains(key); }")]
    public Task Ignores_other_uses(string members) => Ignores(Tables + members);

    [Fact]
    public Task Ignores_a_target_without_the_method() => Ignores(
        new(Tables + "static bool F(string s) => Words.Contains(s.Substring(1));") { Frameworks = ["net8.0"] });
}
