namespace Headroom.Tests.Types;

public sealed class AvoidableClosureTests() : RuleTests("HR2002")
{
    private const string States = """
        sealed class Cache
        {
            readonly ConcurrentDictionary<int, int> known = new ConcurrentDictionary<int, int>();
            int made;
            int Make(int k) => k + ++made;
            public int Own(int k) => known.GetOrAdd(k, key => Make(key) + this.made);
            public int Both(int k, int n) => known.GetOrAdd(k + 1, key => made + n);
        }
        static ConcurrentDictionary<int, int> New() => new ConcurrentDictionary<int, int> { [1] = 1 };
        public static int Instance(int k, int n) => new Cache().Own(k) + new Cache().Both(k, n);
        public static int One(int k, int step) => New().GetOrAdd(k, key => key + step /* kept */);
        public static int Typed(int k, int a, string b) => New().GetOrAdd(k, (int key) => a + new { b }.b.Length);
        public static int Changed(int k, int n) { n++; int found = New().GetOrAdd(k, _ => n); n++; return found + n; }
        public static int Sum(int k, int amount) => New().AddOrUpdate(k, amount, (key, old) => old + amount);
        public static int Count(int k, int most) => New().AddOrUpdate(k, 1, (key, old) => Math.Min(old + 1, most));
        public static int Nested(int k, int n) => New().GetOrAdd(k, outer => New().GetOrAdd(outer, inner => inner + outer + n));
        public static int Started(int n) => Task.Factory.StartNew(() => n + 1).Result;
        public static int Continued(string text) => Task.FromResult(1).ContinueWith(task => task.Result + text.Length, TaskScheduler.Default).GetAwaiter().GetResult();
        public static bool Queued() { var done = new ManualResetEventSlim(); ThreadPool.QueueUserWorkItem(_ => done.Set()); return done.Wait(9000); }
        public static int Registered(List<int> log)
        {
            var source = new CancellationTokenSource();
            source.Token.Register(() => log?.Add(1));
            source.Cancel();
            return 0;
        }
        """;

    private static Fixture With(string members) =>
        "using System;\nusing System.Collections.Concurrent;\nusing System.Collections.Generic;\nusing System.Linq;\nusing System.Threading;\nusing System.Threading.Tasks;\n\n"
        + $"public static class Fixture\n{{\n{members}\n}}\n";

    [Fact]
    public Task Passes_captures_as_state() => Fixes(
        With(States) with { Nullable = true },
        "GetOrAdd(k, static (key, self) => self.Make(key) + self.made, this)",
        "static (key, state) => state.self.made + state.n, (self: this, n))",
        "static (key, step) => key + step, step /* kept */)",
        "static (int key, (int a, string b) state) => state.a + new { state.b }.b.Length, (a, b))",
        "static (_, n) => n, n)",
        "AddOrUpdate(k, static (_, amount) => amount, static (key, old, amount) => old + amount, amount)",
        "static (_, most) => 1,",
        "StartNew(static state => (int)state! + 1, n)",
        "((string)state!).Length, text, TaskScheduler.Default)",
        "QueueUserWorkItem(static done => done.Set(), done, preferLocal: false)",
        "Register(static state => ((List<int>)state!)?.Add(1), log)");

    [Fact]
    public Task Writes_CSharp_7_3() => Fixes(
        With(States) with { Language = Microsoft.CodeAnalysis.CSharp.LanguageVersion.CSharp7_3 },
        "(key, state) => key + state, step");

    [Fact]
    public Task Uses_only_overloads_that_every_target_has() => Fixes(
        With(States) with { Frameworks = ["net10.0", "netstandard2.0"] },
        "GetOrAdd(k, key => key + step",
        "Register(state => ");

    [Fact]
    public Task Passes_a_method_group() => Fixes(
        With("""
            sealed class Scale { readonly List<int> seen = new(); int Twice(int n) => 2 * n; public object All(List<int> xs) { xs.ForEach(x => seen.Add(x)); return seen.ConvertAll(x => Twice(x)); } }
            static bool Apply(Func<int, bool> test) => test(1);
            public static object Own(List<int> xs) => new Scale().All(xs);
            public static object Local(int[] xs) { var odd = xs.ToHashSet(); return xs.Where(x => { return odd.Contains(x); }).Count(); }
            public static object Tested(HashSet<int> set) => set != null && Apply(x => set.Contains(x));
            public static object Stored(int k) { var set = new HashSet<int> { 1 }; Func<int, bool> has = x => set.Contains(x); return has(k); }
            """),
        "xs.ForEach(seen.Add); return seen.ConvertAll(Twice);",
        "xs.Where(odd.Contains)",
        "Apply(set.Contains)",
        "has = set.Contains;");

    [Theory]
    [InlineData("static int F(int[] xs, HashSet<int> set) => xs.Count(x => set.Contains(x));", "'set' is null", "xs.Count(set.Contains)")]
    [InlineData("static Task F(string s) => Task.Factory.StartNew(() => s.Length + 1);", "AsyncState", "static state =>")]
    public Task Suggests_when_the_change_may_show(string member, string doubt, string expected) => Suggests(With(member), doubt, expected);

    [Fact]
    public Task Ignores_closures_that_are_needed_or_free() => Ignores(With("""
        static event Action Changed;
        static ConcurrentDictionary<int, int> cache = new();
        static ConcurrentDictionary<int, Func<int>> lazy = new();
        static int Plain() => cache.GetOrAdd(1, k => Math.Abs(k));
        static object Ranges(int[] xs) => from x in xs from y in xs where x > y select cache.GetOrAdd(1, k => x - y + xs.Length);
        static int Written(int n) => cache.GetOrAdd(1, k => n++);
        static int Indirect(int n) { Action bump = () => n++; return cache.GetOrAdd(1, k => { bump(); return n; }); }
        static int Function(int n) { int Get() => n; return cache.GetOrAdd(1, k => Get()); }
        static int Escapes(int n) { var get = lazy.GetOrAdd(1, k => () => n); n++; return get(); }
        static void Later(CancellationToken token, List<int> log) { token.Register(() => log.Add(1)); log = null; }
        static void Handler() { var list = new List<int>(); Changed += () => list.Clear(); Changed(); }
        static object Swapped(int[] xs) { var set = new HashSet<int>(); var query = xs.Where(x => set.Contains(x)); set = null; return query; }
        static void Reused(List<int>[] rows) { var set = new HashSet<int>(); foreach (var row in rows) row.RemoveAll(x => set.Contains(x)); }
        static void Dropped(List<int> xs) { var set = new HashSet<int>(); xs.ForEach(x => set.Add(x)); }
        static object Widened(int[] xs) { var set = new HashSet<long>(); return xs.Where(x => set.Contains(x)); }
        static object Ambiguous(int[] xs) { var text = "abc".ToUpper(); return xs.Select(x => text.Substring(x)); }
        class Source { public int Get(string key) => 2; }
        sealed class Numbers : Source { public int Get(int key) => 1; }
        sealed class Runner { public int Run(Func<int, int> get) => get(1); public int Run(Func<string, int> get, params int[] more) => get(""); }
        static int Overloaded() { var numbers = new Numbers(); return new Runner().Run((string x) => numbers.Get(x)); }
        static object Struct(int[] xs, int n) => xs.Where(x => n.Equals(x));
        static object Tree(IQueryable<int> xs) { var set = new HashSet<int>(); return xs.Where(x => set.Contains(x)); }
        """));

    [Theory]
    [InlineData("static bool Contains(this HashSet<int> set, int item, int index) => index > 0;", "Where")]
    [InlineData("static bool Any(this int[] items, Delegate test) => true;", "Any")]
    public Task Ignores_a_query_whose_method_group_an_extension_would_rival(string extension, string query) => Ignores(With($$"""
        {{extension}}
        static object F(int[] xs) { var set = new HashSet<int>(); return xs.{{query}}(x => set.Contains(x)); }
        """));
}
