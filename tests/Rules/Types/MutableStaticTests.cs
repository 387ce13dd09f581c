namespace Headroom.Tests.Types;

public sealed class MutableStaticTests() : RuleTests("HR2003")
{
    [Fact]
    public Task Marks_fields_that_only_initialisation_sets() => Fixes(
        """
        struct Point { public int X; public readonly int Twice() => 2 * X; }
        private static int size = 7; // stays
        static List<int> items = new() { 1 };
        static int low = 1, high = low + 1;
        static int first = 1, moving = first + 1, last = moving + 1;
        static Point origin = new() { X = 3 };
        static TimeSpan wait = TimeSpan.FromDays(1);
        static string name;
        static Fixture() => name = "n";
        static int Local(int size) { size++; int low = 0; low++; return size + low; }
        public static string F() { items.Add(moving++); return name + Local(size) + items.Count + high + last + origin.X + origin.Twice() + wait.Negate(); }
        """,
        "private static readonly int size = 7; // stays",
        "static readonly List<int> items",
        "static readonly int low = 1, high = low + 1;",
        "static readonly int first = 1;\nstatic int moving = first + 1;\nstatic readonly int last = moving + 1;",
        "static readonly Point origin",
        "static readonly TimeSpan wait",
        "static readonly string name;");

    [Fact]
    public Task Ignores_fields_that_may_change() => Ignores(
        new("""
            public static partial class Fixture
            {
                struct Ticket { public int Last; public int Next() => ++Last; public IEnumerator<int> GetEnumerator() { Last++; return null; } }
                static int stepped = 1, swapped = 1, passed = 1, nested = 1, late = 1, extended = 1, hidden = 1, elsewhere = 1, reflected = 1, unsafely = 1;
                static Ticket called = new(), part = new(), walked = new();
                static (int A, int B) pair = (1, 2);
                [ThreadStatic] static int perThread = 1;
                static volatile int flag = 1;
                internal static int open = 1;
                static Fixture() { Action set = () => late = 2; set(); }
                static void Bump(this ref int n) => n++;
                class Inner { public Inner() => Fixture.nested = 2; }
                static void F()
                {
                    stepped++;
                    (swapped, _) = (2, 3);
                    System.Threading.Interlocked.Increment(ref passed);
                    extended.Bump();
                    called.Next();
                    part.Last = pair.A = perThread + flag;
                    foreach (int n in walked) { }
                    typeof(Fixture).GetField(nameof(reflected)).SetValue(null, 2);
                    System.Runtime.CompilerServices.Unsafe.AsRef(in unsafely) = 2;
            #if OTHER
                    hidden = 2;
            #endif
                }
            }
            """)
        { OtherFiles = ["public static partial class Fixture { static void G() => elsewhere = 2; }"] });

    [Fact]
    public async Task Asks_for_review_if_the_fix_would_trade_its_warning_for_the_SDKs()
    {
        var fixture = new Fixture("private static int buckets = 7; public static int F(int n) => n % buckets;") { Settings = ["dotnet_diagnostic.CA1802.severity = warning"] };
        await Suggests(fixture, "CA1802 would then ask for const", "static readonly int buckets");
        await Fixes(fixture with { Source = fixture.Source.Replace("= 7", "= int.Parse(\"7\")") }, "static readonly int buckets");
    }
}
