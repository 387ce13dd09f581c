namespace Headroom.Tests.Types;

public sealed class RepeatedInvokeTests() : RuleTests("HR2004")
{
    private const string Wraps = "TargetInvocationException";
    private const string FindHalf = "var m = typeof(Plugin).GetMethod(nameof(Half));";

    [Theory]
    [InlineData(
        $"{FindHalf} int sum = 0; foreach (int x in xs) sum += (int)m.Invoke(null, new object[] {{ x }});",
        "var half = m.CreateDelegate<Func<int, int>>(); foreach (int x in xs) sum += half(x);")]
    [InlineData(
        "foreach (var x in xs) typeof(Plugin).GetMethod(nameof(Log)).Invoke(this, [x]);",
        "CreateDelegate<Action<Plugin, string>>(); foreach (var x in xs) log(this, (string)x);")]
    [InlineData(
        $"{FindHalf} _ = xs.Cast<int>().Select(x => m.Invoke(null, [x]));",
        "Select(x => (object)half(x))")]
    public Task Creates_the_delegate_before_the_loop(string body, string expected) =>
        Suggests(With($"void F(object[] xs) {{ {body} }}"), Wraps, expected);

    [Fact]
    public Task Creates_the_delegate_beside_the_field() => Suggests(
        With("""
            static readonly MethodInfo Method = typeof(Plugin).GetMethod("Half");
            int F(int x) => (int)Method.Invoke(null, new object[] { x });
            """),
        Wraps,
        "Func<int, int> HalfDelegate = Method.CreateDelegate<Func<int, int>>();\nint F(int x) => HalfDelegate(x);");

    [Fact]
    public Task Casts_the_delegate_on_old_targets() => Suggests(
        With($"void F(int n) {{ {FindHalf} while (n-- > 0) m.Invoke(null, new object[] {{ n }}); }}") with
        {
            Frameworks = ["netstandard2.0"],
        },
        Wraps,
        "(Func<int, int>)m.CreateDelegate(typeof(Func<int, int>))");

    [Fact]
    public Task Reports_a_method_that_it_cannot_name() =>
        Suggests(With("void F(MethodInfo m, object[] xs) { foreach (var x in xs) m.Invoke(x, null); }"), Wraps);

    [Fact]
    public Task Ignores_calls_that_are_not_repeated() => Ignores(With("""
        static readonly MethodInfo Method = typeof(Plugin).GetMethod("Half");
        static readonly object Start = Method.Invoke(null, [1]);
        object Once(MethodInfo m) => m.Invoke(null, null);
        void Each(MethodInfo[] all) { foreach (var m in all) m.Invoke(null, null); }
        void Indexed(MethodInfo[] all) { for (int i = 0; i < all.Length; i++) all[i].Invoke(null, null); }
        void Found(object[] xs) { foreach (var x in xs) { var m = x.GetType().GetMethod("A"); m.Invoke(x, null); } }
        void Short(MethodInfo m) { for (int i = 0; i < 3; i++) m.Invoke(null, null); }
        object First(MethodInfo m, object[] xs)
        {
            foreach (var x in xs) if (x != null) return m.Invoke(x, null);
            return null;
        }
        """));

    private static Fixture With(string members) => $$"""
        using System;
        using System.Linq;
        using System.Reflection;

        public class Plugin
        {
            public static int Half(int n) => n / 2;
            public void Log(string text) { }
            {{members}}
        }
        """;
}
