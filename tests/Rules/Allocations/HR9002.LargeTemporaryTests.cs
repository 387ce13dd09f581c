namespace Headroom.Tests.Allocations;

public sealed class LargeTemporaryTests() : RuleTests("HR9002")
{
    private static string Method(string body) => $$"""
        const int Size = 100_000;
        static int Slot(int[] table, int key) => key % table.Length;
        public static object F(int n, string s)
        {
            {{body.Replace("\n", "\n    ")}}
        }
        """;

    [Theory]
    [InlineData(
        """
        // One for each character.
        var counts = new int[65536]; // zeros
        foreach (char c in s)
        {
            if (++counts[c] > n) return c; // enough
        }

        return counts.Length;
        """,
        "int[] rentedCounts = ArrayPool<int>.Shared.Rent(65536);\ntry",
        "Span<int> counts = rentedCounts.AsSpan(0, 65536);\ncounts.Clear();",
        "ArrayPool<int>.Shared.Return(rentedCounts, clearArray: true);")]
    [InlineData(
        """
        if (n > 0)
        {
            char[] text = new char[Size + 1];
            text[n] = 'x';
            s += new string(text, n, 2) + @"a
            b";
        }
        return s;
        """,
        "new string(text.Slice(n, 2))")]
    public Task Rents_the_array(string body, params string[] expected) => Fixes(Method(body), expected);

    [Fact]
    public Task Asks_before_a_stream_gets_a_span() => Suggests(
        Method("""
            var buffer = new byte[Size];
            return new System.IO.MemoryStream(new byte[3]).Read(buffer, 0, buffer.Length);
            """),
        "overload for spans",
        "Read(buffer.Slice(0, buffer.Length))");

    [Theory]
    [InlineData("var t = new int[Size]; return Slot(t, n);")]
    [InlineData("var t = new int[Size]; return t.Length > n ? null : t;")]
    [InlineData("var t = new int[1024]; return t[n];")]
    [InlineData("var t = new int[n & 0xFFFF]; return t.Length;")]
    [InlineData("var t = new string[Size]; return t[n];")]
    [InlineData("var t = new int[Size]; Func<int> f = () => t[0]; return f();")]
    [InlineData("n = One(); var t = new int[Size]; return t[n]; int One() => 1;")]
    public Task Leaves_an_array_that_a_rented_one_cannot_replace(string body) => Ignores(Method(body));
}
