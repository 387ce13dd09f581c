namespace Headroom.Tests.Collections;

public sealed class IdentitySortTests() : RuleTests("HR1004")
{
    [Theory]
    [InlineData("items.OrderBy(x => x)", "items.Order()")]
    [InlineData("items.OrderByDescending(static x => (x))", "items.OrderDescending()")]
    [InlineData("items.OrderBy(x => x!, StringComparer.Ordinal)", "items.Order(StringComparer.Ordinal)")]
    [InlineData("items.OrderBy(comparer: null, keySelector: x => x)", "items.Order(comparer: null)")]
    [InlineData(
        "items.OrderBy(x => x, StringComparer.OrdinalIgnoreCase).ThenBy(x => x?.Length)",
        "items.Order(StringComparer.OrdinalIgnoreCase).ThenBy(")]
    [InlineData("items.OrderBy<string, string>(delegate (string x) { return x; })", "items.Order<string>()")]
    [InlineData("Enumerable.OrderBy(items, x => x)", "Enumerable.Order(items)")]
    [InlineData("items?.OrderBy(x => x)", "items?.Order()")]
    [InlineData("items?.Distinct().OrderBy(x => x).Take(2)", "items?.Distinct().Order().Take(2)")]
    [InlineData(
        "items.OrderBy(x => x).Reverse().OrderByDescending(x => x)",
        "items.Order().Reverse().OrderDescending()")]
    [InlineData("items.OrderBy(x => /* itself */ x)", "/* itself */")]
    [InlineData(
        "items.OrderBy(x =>\n{\n    // itself\n    return x;\n})",
        "// itself\npublic static object F(string[] items) => items.Order();")]
    public Task Drops_the_key(string call, string expected) =>
        Fixes($"public static object F(string[] items) => {call};", expected);

    [Fact]
    public Task Keeps_the_order_of_ties() => Fixes("""
        public static object F(double[] a, decimal[] b) =>
            (a.OrderBy(x => x).ToList(), b.OrderByDescending(x => x).ToList());
        """);

    [Theory]
    [InlineData("items.AsQueryable().OrderBy(x => x)")]
    [InlineData("items.AsParallel().OrderBy(x => x)")]
    [InlineData("items.OrderBy(x => -x)")]
    [InlineData("items.OrderBy(x => other)")]
    [InlineData("items.OrderBy<int, long>(x => x)")]
    [InlineData("items.OrderBy(x => { other++; return x; })")]
    [InlineData("items.OrderBy(x => x, Comparer<object>.Default)")]
    [InlineData("new[] { \"a\" }.OrderBy((object x) => x)")]
    [InlineData("from x in items orderby x select x")]
    [InlineData("(System.Linq.Expressions.Expression<Func<object>>)(() => items.OrderBy(x => x))")]
    public Task Ignores_other_sorts(string call) =>
        Ignores($"public static object F(int[] items, int other) => {call};");

    [Fact]
    public Task Ignores_a_call_that_another_Order_would_take() => Ignores("""
        sealed class Basket : List<int> { public string Order() => "sent"; }
        public static object F() => new Basket().OrderBy(x => x);
        """);

    [Theory]
    [InlineData("", "static class Rival { ORDER }")]
    [InlineData("", "namespace Shop { static class Rival { ORDER } }")]
    [InlineData("", "namespace Shop.Till { static class Rival { ORDER } }")]
    [InlineData("using Other;", "namespace Other { static class Rival { ORDER } }")]
    [InlineData("using static Other.Rival;", "namespace Other { static class Rival { ORDER } }")]
    [InlineData("", "global using Other;\nnamespace Other { static class Rival { ORDER } }")]
    [InlineData("", "namespace Shop { static class Rival { extension(int[] items) { public int Order() => 0; } } }")]
    public Task Ignores_a_call_that_any_extension_would_take(string usings, string rival) => Ignores(
        new($$"""
            using System.Linq;
            namespace Shop.Till
            {
                {{usings}}
                public static class Sorts { public static object F(int[] items) => items.OrderBy(x => x); }
            }
            """)
        {
            OtherFiles = [rival.Replace("ORDER", "public static int Order(this int[] items) => 0;")],
        });

    [Theory]
    [InlineData("net10.0", "netstandard2.0")]
    [InlineData("netstandard2.0", "net10.0")]
    public Task Ignores_a_line_that_an_older_target_shares(params string[] frameworks) =>
        Ignores(new("public static object F(int[] items) => items.OrderBy(x => x);") { Frameworks = frameworks });

    [Fact]
    public Task Fixes_only_the_branch_of_the_newer_target() => Fixes(
        new("""
            #if NET8_0_OR_GREATER
            public static object F(int[] items) => items.OrderBy(n => n);
            #else
            public static object F(int[] items) => items.OrderBy(x => x);
            #endif
            """)
        { Frameworks = ["netstandard2.0", "net8.0"] },
        "items.Order();\n#else",
        "items.OrderBy(x => x)");
}
