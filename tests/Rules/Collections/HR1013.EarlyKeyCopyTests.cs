namespace Headroom.Tests.Collections;

public sealed class EarlyKeyCopyTests() : RuleTests("HR1013")
{
    private const string Tables = """
        static readonly Dictionary<string, int> Ranks = new() { ["a"] = 1, ["ab"] = 2, [""] = 3 };

        """;

    [Fact]
    public Task Copies_only_a_hit() => Fixes(
        Tables + """
        public static List<string> F(string text)
        {
            var found = new List<string>();
            for (int i = 0; i < text.Length; i++)
            {
                var word = text.Substring(0, i);
                if (Ranks.ContainsKey(word))
                {
                    // Only now.
                    found.Add(word + Ranks[word]);
                }
            }

            return found;
        }
        """,
        "var wordSpan = text.AsSpan(0, i);",
        "if (Ranks.GetAlternateLookup<ReadOnlySpan<char>>().ContainsKey(wordSpan))",
        "// Only now.\nvar word = wordSpan.ToString();\nfound.Add(word + Ranks[word]);");

    [Fact]
    public Task Copies_only_a_miss() => Fixes(
        """
        public static int F(string text, int start)
        {
            var ids = new Dictionary<string, int> { ["a"] = 7 };
            string key = text.Substring(start).Trim();
            if (!ids.TryGetValue(key, out int id))
                ids[key] = id = key.Length;
            return id + ids[key];
        }
        """,
        "{\nstring key = keySpan.ToString();\nids[key] = id = key.Length;\n}",
        "return id + ids.GetAlternateLookup<ReadOnlySpan<char>>()[keySpan];");

    [Fact]
    public Task Copies_after_an_exit() => Fixes(
        Tables + """
        public static string F(string text)
        {
            var name = text[1..];
            if (!Ranks.TryGetValue(name, out int rank)) return null;
            rank++;
            return name + rank;
        }
        """,
        "rank++;\nvar name = nameSpan.ToString();\nreturn name + rank;");

    [Fact]
    public Task Follows_the_collection_into_the_method_that_makes_it() => Fixes(
        """
        static readonly HashSet<string> Words = Load();
        static HashSet<string> Load() => Read(["a", "b"]);
        static HashSet<string> Read(string[] lines)
        {
            var words = new HashSet<string>();
            foreach (string line in lines) words.Add(line);
            return words;
        }

        public static string F(string text) { var key = text[..1]; if (Words.Contains(key)) return key; return ""; }
        """,
        "GetAlternateLookup");

    [Theory]
    [InlineData("static HashSet<string> Load() => new(Other);")]
    [InlineData("static HashSet<string> Load() { if (Other == null) return new(); return new(Other); }")]
    [InlineData("static HashSet<string> Load() { HashSet<string> set = []; set = new(Other); return set; }")]
    [InlineData("static HashSet<string> Load() {\n#if A\nreturn new(Other);\n#endif\nreturn new(); }")]
    [InlineData("static HashSet<string> Load() => Load();")]
    public Task Suggests_where_the_comparer_is_unknown(string load) => Suggests(
        $$"""
        static IEqualityComparer<string> Other => null;
        static class Known { public static readonly HashSet<string> Words = Load(); }
        {{load}}
        static string F(string text) { var key = text[..1]; if (Known.Words.Contains(key)) return key; return ""; }
        """,
        "comparer");

    [Theory]
    [InlineData("return Ranks.ContainsKey(key) ? 1 : 0;")]
    [InlineData("if (Ranks.ContainsKey(key)) n++; return key + n;")]
    [InlineData("if (Ranks.ContainsKey(key)) return key; else return key + n;")]
    [InlineData("if (key.Length > 0 && Ranks.ContainsKey(key)) return key; return 0;")]
    [InlineData("for (; n < 3; n++) if (Ranks.ContainsKey(key)) s += key; return s;")]
    [InlineData("if (Ranks.ContainsKey(key)) return () => key; return 0;")]
    [InlineData("if (Ranks.ContainsKey(key)) { key += n; return key; } return 0;")]
    [InlineData("if (Ranks.ContainsKey(key)) return key;\n#if A\nn = key.Length;\n#endif\nreturn n;")]
    public Task Ignores_a_string_that_is_needed_anyway_or_cannot_move(string rest) =>
        Ignores(Tables + $"static object F(string s, int n) {{ var key = s[1..]; {rest} }}");
}
