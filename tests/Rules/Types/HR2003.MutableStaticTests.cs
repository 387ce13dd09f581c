namespace Headroom.Tests.Types;

public sealed class MutableStaticTests() : RuleTests("HR2003")
{
    [Fact]
    public Task Marks_fields_that_only_initialization_sets() => Fixes(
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
        public static string F()
        {
            items.Add(moving++);
            return name + Local(size) + items.Count + high + last + origin.X + origin.Twice() + wait.Negate();
        }
        """,
        "private static readonly int size = 7; // stays",
        "static readonly List<int> items",
        "static readonly int low = 1, high = low + 1;",
        "static readonly int first = 1;\nstatic int moving = first + 1;\nstatic readonly int last = moving + 1;",
        "static readonly Point origin",
        "static readonly TimeSpan wait",
        "static readonly string name;");

    [Theory]
    [InlineData("static void F() => n++;")]
    [InlineData("static void F() => (n, _) = (2, 3);")]
    [InlineData("static void F() => System.Threading.Interlocked.Increment(ref n);")]
    [InlineData("static void F() => System.Runtime.CompilerServices.Unsafe.AsRef(in n) = 2;")]
    [InlineData("static void F() => n.Bump(); static void Bump(this ref int count) => count++;")]
    [InlineData("static int F() => n.Next; extension(ref int count) { int Next => ++count; }")]
    [InlineData("static Fixture() { Action set = () => n = 2; set(); }")]
    [InlineData("sealed class Inner { static Inner() => n = 2; }")]
    [InlineData("static object F(System.Reflection.BindingFlags flags) => typeof(Fixture).GetFields(flags);")]
    [InlineData("#if OTHER\nstatic void F() => n = 2;\n#endif")]
    public Task Ignores_a_field_that_other_code_may_set(string members) => Ignores($"static int n = 1;\n{members}");

    [Theory]
    [InlineData("partial class Settings { void F() => n = 2; }")]
    [InlineData("#if OTHER\npartial class Settings { void F() => n = 2; }\n#endif")]
    public Task Ignores_a_field_that_another_part_may_set(string part) => Ignores(
        new("partial class Settings { static int n = 1; }") { IsWholeFile = true, OtherFiles = [part] });

    [Theory]
    [InlineData("[ThreadStatic] static int n = 1;")]
    [InlineData("static volatile int n = 1;")]
    [InlineData("internal static int n = 1;")]
    public Task Ignores_other_kinds_of_field(string field) => Ignores(field);

    [Theory]
    [InlineData("Ticket", "held.Next();")]
    [InlineData("Ticket", "held.Last = 1;")]
    [InlineData("Ticket", "foreach (int n in held) { }")]
    [InlineData("Ticket", "int[] all = [.. held];")]
    [InlineData("(Ticket A, int B)", "held.A.Next();")]
    [InlineData("(Ticket A, int B)", "held.B = 1;")]
    [InlineData("Pair", "held[..1].Clear();")]
    [InlineData("Pair", "Span<int> both = held;")]
    public Task Ignores_a_struct_that_changes_in_place(string type, string use) => Ignores($$"""
        struct Ticket
        {
            public int Last;
            public int Next() => ++Last;
            public IEnumerator<int> GetEnumerator() => new List<int> { Next() }.GetEnumerator();
        }
        [System.Runtime.CompilerServices.InlineArray(2)] struct Pair { int first; }
        static {{type}} held = default;
        static void F() { {{use}} }
        """);

    [Fact]
    public Task Asks_for_review_if_a_naming_rule_would_then_warn() => Suggests(
        new("private static int buckets = 7; public static int F(int n) => n % buckets;")
        {
            Settings =
            [
                "dotnet_naming_rule.constants.symbols = readonly_fields",
                "dotnet_naming_rule.constants.style = pascal",
                "dotnet_naming_rule.constants.severity = warning",
                "dotnet_naming_symbols.readonly_fields.required_modifiers = static, readonly",
                "dotnet_naming_style.pascal.capitalization = pascal_case",
            ],
        },
        "would then ask for another name");

    [Fact]
    public async Task Asks_for_review_if_the_SDK_would_then_warn()
    {
        var fixture = new Fixture("private static int buckets = 7; public static int F(int n) => n % buckets;")
        {
            Settings = ["dotnet_diagnostic.CA1802.severity = warning"],
        };
        await Suggests(fixture, "CA1802 would then ask for const", "static readonly int buckets");
        await Fixes(
            fixture with { Source = fixture.Source.Replace("= 7", "= int.Parse(\"7\")") },
            "static readonly int buckets");
    }
}
