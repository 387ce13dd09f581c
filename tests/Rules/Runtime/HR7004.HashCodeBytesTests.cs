namespace Headroom.Tests.Runtime;

public sealed class HashCodeBytesTests() : RuleTests("HR7004")
{
    private static string Method(string loop) => $$"""
        public static int F(byte[] a, ReadOnlySpan<byte> s, int[] numbers, int from, int n)
        {
            var hash = new HashCode();
            {{loop}}
            return hash.ToHashCode();
        }
        """;

    [Theory]
    [InlineData("foreach (byte b in a) hash.Add(b);", "ArgumentNullException.ThrowIfNull(a);\nhash.AddBytes(a);")]
    [InlineData("foreach (int b in s) { hash.Add(b.GetHashCode()); }", "HashCode();\nhash.AddBytes(s);")]
    [InlineData("if (a != null) for (int i = 0; i < a.Length; i++) hash.Add(a[i]);", "null) hash.AddBytes(a);")]
    [InlineData("for (int i = 0; i < n; i++) hash.Add(a[from + i]);", "hash.AddBytes(a.AsSpan(from, n));")]
    [InlineData("for (int i = from; i <= n; i++) hash.Add(s[i]);", "hash.AddBytes(s.Slice(from, n + 1 - from));")]
    public Task Offers_AddBytes(string loop, string expected) =>
        Suggests(Method(loop), "the hash differs", expected);

    [Fact]
    public Task Ignores_other_loops() => Ignores(Method("""
        foreach (int number in numbers) hash.Add(number);
        foreach (byte b in a) hash.Add(b, EqualityComparer<byte>.Default);
        foreach (byte b in a) { hash.Add(b); n++; }
        foreach (byte b in a) if (b > 0) hash.Add(b);
        foreach (byte b in a) hash.Add(b & 15);
        foreach (byte b in a) hash.Add(n);
        for (int i = 0; i < 4; i++) hash.Add(a[i]);
        for (int i = 0; i < n; i += 2) hash.Add(a[i]);
        for (int i = 0; i < n; i++) hash.Add(a[n - i]);
        """));
}
