namespace Headroom.Tests.Allocations;

public sealed class InstanceTableTests() : RuleTests("HR9005")
{
    private const string Sizes = "private readonly int[] sizes = { 1, 2, 4, 8 };\n";

    [Theory]
    [InlineData(Sizes + "public int Get(int n) => sizes[n];", "private static readonly int[] sizes")]
    [InlineData(
        "List<int> sizes = [1, 2]; public int Get(int n) => this.sizes.IndexOf(n);",
        "static readonly List<int> sizes = [1, 2]; public int Get(int n) => sizes.IndexOf(n);")]
    [InlineData(Sizes + "public int Get(int sizes) => this.sizes[sizes];", "=> Item.sizes[sizes];")]
    [InlineData(
        "private Dictionary<int, int[]> steps = new() { [0] = new[] { 1, 2 }, [1] = new[] { 3, 4 } };\n"
        + "public int Get(int n) => steps[n][1];",
        "private static readonly Dictionary<int, int[]> steps")]
    public Task Shares_a_table_that_is_only_read(string members, string expected) => Fixes(Item(members), expected);

    [Theory]
    [InlineData(Sizes + "static readonly Item First = new(); public int Get(int n) => sizes[n];", "static fields")]
    [InlineData(Sizes + "protected int[] All => sizes; public int Get(int n) => sizes[n];", "share the table")]
    [InlineData(
        "private StringBuilder[] parts = { new(1), new(2), new(3), new(4) };\n"
        + "public int Get(int n) => parts[n].Length;",
        "share the table")]
    [InlineData(
        "#if A\nconst int Top = 1;\n#else\nconst int Top = 2;\n#endif\n"
        + "private Dictionary<int, int> sizes = new() { { 1, 0 }, { Top, 0 } }; public int Get(int n) => sizes[n];",
        "another configuration")]
    public Task Suggests_where_sharing_may_show(string members, string reason) => Suggests(Item(members), reason);

    [Theory]
    [InlineData(Sizes + "public int Get(int n) => sizes[n]++;")]
    [InlineData(Sizes + "public int Get(int n) { Array.Reverse(sizes); return sizes[n]; }")]
    [InlineData(Sizes + "public int[] All => sizes; public int Get(int n) => sizes[n];")]
    [InlineData(Sizes + "public int Get(int n) => new Item().sizes[n];")]
    [InlineData(Sizes + "public int Get(int n) => this is { sizes.Length: 4 } ? 1 : 0;")]
    [InlineData(Sizes + "public int Get(int n) {\n#if A\nsizes[0]++;\n#endif\nreturn sizes[n]; }")]
    [InlineData("int[] sizes = { 1, 2 }; public int Get(int n) { sizes = new int[n]; return sizes[0]; }")]
    [InlineData("int[] sizes = { 1, 2 }; public int Get(int n) { lock (sizes) return n; }")]
    [InlineData("static int next = 0; int[] sizes = { 1, 2, 3, next++ }; public int Get(int n) => sizes[n];")]
    [InlineData("int[][] rows = { new[] { 1 }, new[] { 2 } }; public int Get(int n) => rows[n][0]++;")]
    [InlineData("public readonly int[] Sizes = { 1, 2 }; public int Get(int n) => Sizes[n];")]
    public Task Ignores_state(string members) => Ignores(Item(members));

    [Theory]
    [InlineData("public record Item")]
    [InlineData("[Serializable] public class Item")]
    public Task Leaves_fields_that_are_used_without_their_names(string header) =>
        Ignores(Item(Sizes + "public int Get(int n) => sizes[n];", header));

    private static string Item(string members, string header = "public class Item") => $$"""
        {{header}}
        {
        {{members}}
        }

        public static class Fixture
        {
            public static int F(int n) => new Item().Get(n) + new Item().Get(n);
        }
        """;
}
