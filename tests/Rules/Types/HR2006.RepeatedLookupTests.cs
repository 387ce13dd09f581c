namespace Headroom.Tests.Types;

public sealed class RepeatedLookupTests() : RuleTests("HR2006")
{
    private static readonly FixtureUsings Usings = new(
        "System", "System.Collections.Generic", "System.Linq", "System.Linq.Expressions", "System.Reflection",
        "System.Xml.XPath");

    [Fact]
    public Task Keeps_a_delegate_for_all_iterations() => Caches(
        """
        static int Count(int[] values, Expression<Func<int, bool>> rule)
        {
            int count = 0;
            foreach (int value in values)
            {
                count += rule.Compile()(value) ? 1 : 0;
            }

            return count;
        }

        public static int F(int[] values, bool hasRule) => Count(values, hasRule ? n => n > 1 : null);
        """,
        "Func<int, bool> cachedDelegate = null;\nforeach",
        "(cachedDelegate ??= rule.Compile())(value)");

    [Fact]
    public Task Keeps_a_member_for_all_items_in_old_language_versions() => Caches(
        Usings.Around(
            """
            public static object[] F(string[] words, bool byLength)
            {
                string name = byLength ? "Length" : "Size";
                return words.Select(word => typeof(string).GetProperty(name).GetValue(word)).ToArray();
            }
            """) with
        { Frameworks = ["netstandard2.0"] },
        "(cachedProperty ?? (cachedProperty = typeof(string).GetProperty(name))).GetValue(word)");

    [Fact]
    public Task Wraps_a_factory_of_delegates() => Caches(
        """
        /// <summary>Makes an operator.</summary>
        internal static Delegate Make(Func<Expression, Expression, Expression> body, Type type)
        {
            var (left, right) = (Expression.Parameter(type), Expression.Parameter(type));
            try
            {
                return Expression.Lambda(body(left, right), left, right).Compile();
            }
            catch (InvalidOperationException)
            {
                return Expression.Lambda(left, left, right).Compile();
            }
        }

        public static object F(object value, bool adds) =>
            Make(adds ? Expression.Add : Expression.Multiply, value.GetType()).DynamicInvoke(value, value);
        """,
        "return MakeCache.GetOrAdd((body, type), key => MakeUncached(key.Item1, key.Item2));",
        "private static Delegate MakeUncached(Func<Expression, Expression, Expression> body, Type type)\n{");

    [Fact]
    public Task Keys_a_tree_by_what_it_is_built_from() => Caches(
        """
        public static object F(object value)
        {
            var item = Expression.Parameter(value.GetType());
            var same = Expression.Lambda(Expression.Equal(item, item), item);
            return same.Compile().DynamicInvoke(value);
        }
        """,
        "DelegateCache.GetOrAdd(value.GetType(), key => same.Compile())");

    [Fact]
    public Task Keeps_a_tree_that_never_varies() => Caches(
        """
        public static bool F(int value)
        {
            Expression<Func<int, bool>> rule = n => n > 1;
            return rule.Compile()(value);
        }
        """,
        "private static Func<int, bool> CachedDelegate;");

    [Fact]
    public Task Keys_a_lookup_by_the_type_of_an_object() => Caches(
        Usings.Around(
            """
            public static object? F(object value, bool isLong)
            {
                var type = value.GetType();
                return type.GetRuntimeMethod(isLong ? "ToString" : "Trim", Type.EmptyTypes)?.Invoke(value, null);
            }
            """) with
        { Nullable = true },
        "ConcurrentDictionary<(Type, string), MethodInfo?> MethodCache",
        "key => key.Item1.GetRuntimeMethod(key.Item2, Type.EmptyTypes)");

    [Fact]
    public Task Keys_attributes_by_their_type() => Caches(
        """
        public static int F(object value)
        {
            var type = value.GetType();
            return type.GetCustomAttribute<SerializableAttribute>() is null ? 0 : 1;
        }
        """,
        "AttributeCache.GetOrAdd(type, key => key.GetCustomAttribute<SerializableAttribute>())");

    [Fact]
    public Task Compiles_a_constant_path_for_any_method_that_takes_one() => Caches(
        """
        sealed class Page(string text)
        {
            readonly XPathNavigator root = new XPathDocument(new System.IO.StringReader(text)).CreateNavigator();
            public int Count(string path) => Count(XPathExpression.Compile(path));
            public int Count(XPathExpression path) => root.Select(path).Count;
        }

        public static int F(int n) => new Page($"<a><b id='{n}'/></a>").Count("//b[@id=1]");
        """,
        "XPathExpression BId1XPath = XPathExpression.Compile(\"//b[@id=1]\");",
        ".Count(BId1XPath)");

    [Fact]
    public Task Keys_a_path_that_callers_give() => Caches(
        """
        #if OTHER
        static long Count(XPathNavigator root, string path)
        #else
        static int Count(XPathNavigator root, string path)
        #endif
        {
            return root.Select(path).Count;
        }

        public static long F(bool all) =>
            Count(new XPathDocument(new System.IO.StringReader("<a><b/></a>")).CreateNavigator(), all ? "//*" : "a");
        """,
        "root.Select(XPathCache.Instance.GetOrAdd(path, key => XPathExpression.Compile(key)))");

    [Theory]
    [InlineData("static bool F(int v, int m) { Expression<Func<int, bool>> e = n => n > m; return e.Compile()(v); }")]
    [InlineData("static int F(Expression<Func<int>> tree) => tree.Compile()();")]
    [InlineData("static object F(object o) => Expression.Lambda(Expression.Constant(o)).Compile().DynamicInvoke();")]
    [InlineData("static void F(Expression<Action>[] trees) { foreach (var tree in trees) tree.Compile()(); }")]
    [InlineData("static void F(string[] names) { foreach (var n in names) typeof(Uri).GetProperty(n).GetValue(1); }")]
    [InlineData("static readonly object Host = typeof(Uri).GetProperty(\"Host\").Name;")]
    [InlineData("static object kept; static void F(object o) => kept = o.GetType().GetProperty(\"Host\");")]
    [InlineData("static object F(object o, string name) => o.GetType().GetProperty(name).GetValue(o);")]
    [InlineData("static object F(Type type) => type.GetProperty(\"Host\").Name;")]
    [InlineData("static object F(XPathNavigator root, string id) => root.Select(\"//\" + id);")]
    [InlineData("static Delegate Make(Type t) => Expression.Lambda(Expression.Default(t)).Compile();"
        + "static Delegate kept; static void F(Type t) => kept = Make(t);")]
    public Task Ignores_work_that_is_not_seen_to_repeat(string members) => Ignores(Usings.Around(members));

    private Task Caches(string members, params string[] expected) => Caches(Usings.Around(members), expected);

    /// <summary>The rewrite is only offered, and must still do the same.</summary>
    private async Task Caches(Fixture fixture, params string[] expected)
    {
        await Suggests(fixture, "needs review", expected);
        var before = Workspaces.Load(fixture);
        var finding = Assert.Single(await Product.AnalyzeAsync(before, "HR2006"));
        var after = await (await Product.LightbulbAsync(before, finding))!.ApplyAsync(before);
        await Behaviour.AssertSameAsync(fixture, before, after);
    }
}
