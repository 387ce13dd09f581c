using Microsoft.CodeAnalysis.CSharp;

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
        public static int Nested(int k, int n) =>
            New().GetOrAdd(k, outer => New().GetOrAdd(outer, inner => inner + outer + n));
        public static int Started(int n) => Task.Factory.StartNew(() => n + 1).Result;
        public static int Continued(string text) => Task.FromResult(1)
            .ContinueWith(task => task.Result + text.Length, TaskScheduler.Default).GetAwaiter().GetResult();
        public static bool Queued()
        {
            var done = new ManualResetEventSlim();
            ThreadPool.QueueUserWorkItem(_ => done.Set());
            return done.Wait(9000);
        }
        public static int Registered(List<int> log)
        {
            var source = new CancellationTokenSource();
            source.Token.Register(() => log?.Add(1));
            source.Cancel();
            return 0;
        }
        """;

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
    public Task Writes_CSharp_7_3() =>
        Fixes(With(States) with { Language = LanguageVersion.CSharp7_3 }, "(key, state) => key + state, step");

    [Fact]
    public Task Uses_only_overloads_that_every_target_has() => Fixes(
        With(States) with { Frameworks = ["net10.0", "netstandard2.0"] },
        "GetOrAdd(k, key => key + step",
        "Register(state => ");

    [Fact]
    public Task Passes_a_method_group() => Fixes(
        With("""
            sealed class Scale
            {
                readonly List<int> seen = new();
                int Twice(int n) => 2 * n;
                public object All(List<int> xs) { xs.ForEach(x => seen.Add(x)); return seen.ConvertAll(x => Twice(x)); }
            }
            static bool Apply(Func<int, bool> test) => test(1);
            public static object Own(List<int> xs) => new Scale().All(xs);
            public static object Local(int[] xs)
            {
                var odd = xs.ToHashSet();
                return xs.Where(x => { return odd.Contains(x); }).Count();
            }
            public static object Tested(HashSet<int> set) => set != null && Apply(x => set.Contains(x));
            public static object Stored(int k)
            {
                var set = new HashSet<int> { 1 };
                Func<int, bool> has = x => set.Contains(x);
                return has(k);
            }
            """),
        "xs.ForEach(seen.Add); return seen.ConvertAll(Twice);",
        "xs.Where(odd.Contains)",
        "Apply(set.Contains)",
        "has = set.Contains;");

    [Theory]
    [InlineData("xs.Count(x => set.Contains(x))", "'set' is null", "xs.Count(set.Contains)")]
    [InlineData("Task.Factory.StartNew(() => xs.Length + 1)", "AsyncState", "static state =>")]
    public Task Suggests_when_the_change_may_show(string call, string reason, string expected) =>
        Suggests(With($"static object F(int[] xs, HashSet<int> set) => {call};"), reason, expected);

    [Theory]
    [InlineData("cache.GetOrAdd(1, k => Math.Abs(k));")]
    [InlineData("_ = from x in xs from y in xs where x > y select cache.GetOrAdd(1, k => x - y + xs.Count);")]
    [InlineData("cache.GetOrAdd(1, k => n++);")]
    [InlineData("Action bump = () => n++; cache.GetOrAdd(1, k => { bump(); return n; });")]
    [InlineData("int Item1 = 2; cache.GetOrAdd(1, k => n - Item1);")]
    [InlineData("int Get() => n; cache.GetOrAdd(1, k => Get());")]
    [InlineData("var get = new ConcurrentDictionary<int, Func<int>>().GetOrAdd(1, k => () => n); n++; get();")]
    [InlineData("token.Register(() => xs.Add(1)); xs = null;")]
    [InlineData("again: int copy = n; token.Register(() => Console.Write(copy)); if (n-- > 0) goto again;")]
    [InlineData("var ticket = new Ticket(); cache.GetOrAdd(1, k => { foreach (int x in ticket) k++; return k; });")]
    public Task Ignores_a_capture_that_a_copy_cannot_replace(string body) => Ignores(With($$"""
        struct Ticket { int n; public IEnumerator<int> GetEnumerator() => new List<int> { ++n }.GetEnumerator(); }
        static void F(ConcurrentDictionary<int, int> cache, CancellationToken token, List<int> xs, int n)
        {
            {{body}}
        }
        """));

    [Theory]
    [InlineData("Console.CancelKeyPress += (sender, e) => watcher.Seen(sender, e);")]
    [InlineData("property.RemoveValueChanged(xs, (sender, e) => watcher.Seen(sender, e));")]
    [InlineData("var query = xs.Where(x => set.Contains(x)); set = null;")]
    [InlineData("foreach (int n in xs) xs.RemoveAll(x => set.Contains(x));")]
    [InlineData("xs.ForEach(x => set.Add(x));")]
    [InlineData("var wide = new HashSet<long>(); xs.Where(x => wide.Contains(x));")]
    [InlineData("var text = \"abc\".ToUpper(); xs.Select(x => text.Substring(x));")]
    [InlineData("int n = 1; xs.Where(x => n.Equals(x));")]
    [InlineData("xs.AsQueryable().Where(x => set.Contains(x));")]
    public Task Ignores_a_lambda_that_no_method_group_can_replace(string body) => Ignores(With($$"""
        sealed class Watcher { public void Seen(object sender, EventArgs e) { } }
        static void F(List<int> xs, System.ComponentModel.PropertyDescriptor property)
        {
            var set = new HashSet<int>();
            var watcher = new Watcher();
            {{body}}
        }
        """));

    [Fact]
    public Task Ignores_a_method_group_that_would_pick_another_overload() => Ignores(With("""
        class Source { public int Get(string key) => 2; }
        sealed class Numbers : Source { public int Get(int key) => 1; }
        static int Run(Func<int, int> get) => get(1);
        static int Run(Func<string, int> get, params int[] more) => get("");
        static int F() { var numbers = new Numbers(); return Run((string x) => numbers.Get(x)); }
        """));

    [Theory]
    [InlineData("static bool Contains(this HashSet<int> set, int item, int index) => index > 0;", "Where")]
    [InlineData("static bool Any(this int[] items, Delegate test) => true;", "Any")]
    public Task Ignores_a_query_that_an_extension_would_rival(string extension, string query) => Ignores(With($$"""
        {{extension}}
        static object F(int[] xs) { var set = new HashSet<int>(); return xs.{{query}}(x => set.Contains(x)); }
        """));

    private static Fixture With(string members) => $$"""
        using System;
        using System.Collections.Concurrent;
        using System.Collections.Generic;
        using System.Linq;
        using System.Threading;
        using System.Threading.Tasks;

        public static class Fixture
        {
        {{members}}
        }

        """;
}
