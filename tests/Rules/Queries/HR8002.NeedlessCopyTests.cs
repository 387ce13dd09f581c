namespace Headroom.Tests.Queries;

public sealed class NeedlessCopyTests() : RuleTests("HR8002")
{
    [Theory]
    [InlineData("foreach (int v in a.Where(v => v > 0).ToList()) total += v;", "in a.Where(v => v > 0))")]
    [InlineData("foreach (int v in (from v in a select v + 1).ToArray()) return v;", "in from v in a select v + 1)")]
    [InlineData("foreach (int v in list.ToArray()) total += 8 / v;", "in list)")]
    [InlineData("foreach (int v in list.ToList()) total += v;", "ThrowIfNull(list);")]
    [InlineData("foreach (var (k, v) in map.Where(p => p.Key > 0).ToList()) total += k - v;", "p.Key > 0))")]
    [InlineData("foreach (int k in map.Keys.ToList()) total += k;", "in map.Keys)")]
    [InlineData("foreach (var w in words.Where(w => w.Length > 0).ToList()) total += w.Length;", "> 0))")]
    [InlineData("foreach (int v in a.Select(v => 8 / v).ToList()) total += v;", "8 / v))")]
    [InlineData("var some = a.Where(v => v > 0).ToList();\nforeach (int v in some) total += v;", "v > 0);")]
    [InlineData("total = a.Select(v => 8 / v).ToArray().Length;", "8 / v).Count();")]
    [InlineData("total = list.Where(v => v > 0).ToList().Sum(v => v / 2);", "v > 0).Sum(")]
    [InlineData("total = list.ToList().Where(v => v > 0).First();", "list.Where(")]
    [InlineData("total = a\n    .Where(v => v > 0) // some\n    .ToList()\n    .Max(v => v);", "// some\n.Max(")]
    [InlineData("return string.Join(\",\", words.Where(w => total++ < 3).ToArray());", "total++ < 3));")]
    public Task Drops_the_copy(string code, string expected) => Fixes(Around(code), expected);

    [Theory]
    [InlineData("Encoding.UTF8.GetString(new ReadOnlyMemory<byte>(bytes).ToArray())", "(bytes).Span)")]
    [InlineData("Convert.ToBase64String(bytes.AsSpan(1).ToArray())", "AsSpan(1))")]
    [InlineData("new string(text.AsSpan(1).ToArray())", "AsSpan(1))")]
    [InlineData("System.Security.Cryptography.SHA256.HashData(bytes.AsSpan(1).ToArray())", "AsSpan(1))")]
    public Task Passes_the_span(string call, string expected) =>
        Fixes($"public static object F(byte[] bytes, string text) => {call};", expected);

    [Fact]
    public Task Ignores_a_copy_of_anything_but_a_span_for_a_reader() => Ignores(
        new Fixture("static object F(System.ArraySegment<byte> bytes) => Convert.ToBase64String(bytes.ToArray());")
        {
            Frameworks = ["net10.0", "netstandard2.0"],
        });

    [Theory]
    [InlineData("foreach (int v in a.Select(v => 8 / v).ToList()) return v;", "not at all")]
    [InlineData("foreach (int v in a.Select(v => 8 / v).ToList()) words[0] = null;", "later")]
    [InlineData("foreach (int v in a.Select(v => 8 / v).ToList()) total += words.Length;", "later")]
    [InlineData("try { foreach (int v in a.Select(v => 8 / v).ToList()) total++; } catch { }", "later")]
    [InlineData("total = a.Select(v => 8 / v).ToList().First();", "not at all")]
    [InlineData("foreach (int v in a.Where(v => v > 0).ToList()) Console.Write(v);", "may change")]
    [InlineData("return string.Join(\",\", list.Where(list.Remove).Select(v => \"\").ToArray());", "may change")]
    public Task Leaves_for_review(string code, string reason) => Suggests(Around(code), reason, "return");

    [Theory]
    [InlineData("foreach (int v in list.ToList()) list.Remove(v);")]
    [InlineData("foreach (int v in list.Where(v => v > 0).ToList()) Console.Write(v);")]
    [InlineData("foreach (int k in map.Keys.ToList()) map[k + 1] = 0;")]
    [InlineData("foreach (int v in a.Where(v => v > total).ToList()) total += v;")]
    [InlineData("foreach (int v in a.Where(v => v > 0).ToArray()) a[1] = v;")]
    [InlineData("ref int last = ref a[1];\nforeach (int v in a.ToArray()) last += v;")]
    [InlineData("foreach (int v in a.Select(v => total++).ToList()) return v;")]
    [InlineData("foreach (int v in a.AsEnumerable().ToList()) total += v;")]
    [InlineData("var some = a.Where(v => v > total).ToList();\ntotal++;\nreturn some.Count;")]
    [InlineData("return a.ToList().Where(v => v > 0);")]
    [InlineData("return a.Where(v => v > 0).ToArray().Sum();")]
    [InlineData("return a.Where(v => v > 0).ToList().Count > 0;")]
    [InlineData("return list.ToArray().Where(v => v > 0).First();")]
    [InlineData("return string.Join(\",\", words.Select(w => w.Trim()).ToArray());")]
    [InlineData("return string.Join(\",\", words.Where(w => w != \"\").ToArray(), 0, 1);")]
    public Task Ignores_a_copy_that_is_needed(string code) => Ignores(Around(code));

    private static string Around(string code) => $$"""
        public static object F(int[] a, List<int> list, Dictionary<int, int> map, string[] words)
        {
            int total = 0;
            {{code.Replace("\n", "\n    ")}}
            {{(code.StartsWith("return") ? "// nothing follows" : "return total;")}}
        }
        """;
}
