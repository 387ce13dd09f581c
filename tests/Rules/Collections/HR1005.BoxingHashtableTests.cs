namespace Headroom.Tests.Collections;

public sealed class BoxingHashtableTests() : RuleTests("HR1005")
{
    [Fact]
    public Task Rewrites_every_use() => Suggests(
        Store("""
            private readonly Hashtable counts = new Hashtable(8) { { "a", 1 }, { "b", 2 } };
            public void Add(string word) => counts[word] = counts[word] == null ? 1 : (int)counts[word] + 1;
            public bool Has(string word) { lock (counts) return counts.Contains(word) && counts.Count > 0; }
            public string Show(string word) => "" + counts[word];
            public void Print() { foreach (DictionaryEntry entry in counts) Console.WriteLine((int)entry.Value); }
            """),
        "throws for a missing key",
        "private readonly Dictionary<string, int> counts = new Dictionary<string, int>(8) {",
        "counts[word] = !counts.ContainsKey(word) ? 1 : counts[word] + 1;",
        "counts.ContainsKey(word) && counts.Count",
        "(counts.TryGetValue(word, out var count) ? (object)count : null)",
        "foreach (var entry in counts)");

    [Fact]
    public Task Finds_boxed_keys() => Suggests(
        Store("""
            private Hashtable names;
            public Store() { names = new(); }
            public void Set(long id) => names.Add(id, "");
            public string Get(long id) => (string)names[id];
            """),
        "Dictionary<long, string>",
        "private Dictionary<long, string> names;");

    [Fact]
    public Task Reports_a_table_that_it_cannot_rewrite() => Suggests(
        Store("""
            private Hashtable sizes = new Hashtable(StringComparer.OrdinalIgnoreCase);
            public void Set(string name) => sizes[name] = 1.5;
            """),
        "Dictionary<string, double>");

    [Fact]
    public Task Ignores_tables_that_do_not_box_or_are_shared() => Ignores(Store("""
        private Hashtable texts = new Hashtable(), mixed = new Hashtable(), given = new Hashtable();
        private Hashtable locked = Hashtable.Synchronized(new Hashtable());
        public Hashtable Open = new Hashtable();
        public IDictionary Fill()
        {
            texts["a"] = "b";
            mixed["a"] = 1;
            mixed["b"] = 2.0;
            locked["a"] = 1;
            Open["a"] = 1;
            given["a"] = 1;
            return given;
        }
        """));

    private static string Store(string members) =>
        $"using System;\nusing System.Collections;\n\npublic class Store\n{{\n{members}\n}}\n";
}
