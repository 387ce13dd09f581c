namespace Headroom.Tests.Hosting;

/// <summary>
/// A proof may read code that the site does not name: a store to its field, a field of its key, or a method that its
/// object reaches. Here only that code differs in Release, which is run before and after the fix.
/// </summary>
public sealed class DistantConfigurationTests
{
    private const string Usings = """
        using System; using System.Collections.Generic; using System.Linq;
        using System.Reflection; using System.Text.RegularExpressions;
        """;

    private const string Filled = """
        static int[] cells = new int[20];
        static void Reset() { for (int i = 0; i < 20; i++) cells[i] = 1; }
        public static object F() { Renew(); Reset(); return cells; }
        """;

    private const string LookedUp = """
        sealed class Box { public int Value; public override int GetHashCode() => 0;
            public override bool Equals(object other) => other is Box box && box.Value == Value; }
        static int Find(Dictionary<Key, int> table, Key key, Box box)
        {
            if (table.ContainsKey(key)) { box.Value++; return table[key]; }
            return -1;
        }
        public static int F() { var box = new Box(); return Find(new() { [Make(new Box())] = 1 }, Make(box), box); }
        """;

    private const string Searched = """
        sealed record Item { public readonly Part Part = new(); }
        static int Count(Item[] items, List<Item> known)
        {
            int count = 0;
            foreach (var item in items) { if (known.Contains(item)) count++; }
            return count;
        }
        public static int F() => Count([new()], [new()]);
        """;

    [Theory]
    [InlineData("new int[N]; const int N = M;", "const int M = 20;", "const int M = 30;")]
    [InlineData("new int[5 * sizeof(Word)];", "enum Word { }", "enum Word : long { }")]
    public Task The_size_that_a_method_gives_a_field(string array, string debug, string release) =>
        KeepsReleaseAsync("HR4005", $"{Filled} static void Renew() => cells = {array}", debug, release);

    [Fact]
    public Task A_field_that_a_key_has_only_in_release() => KeepsReleaseAsync(
        "HR1001",
        LookedUp + "record struct Key(int Id) { VARIED } static Key Make(Box box) => default(Key).With(box);",
        "public Key With(Box box) => this;",
        "public Box Part; public Key With(Box box) => this with { Part = box };");

    [Fact]
    public Task The_type_of_a_field_of_a_key() => KeepsReleaseAsync(
        "HR1001",
        LookedUp + "record struct Key { public Part Part; } static Key Make(Box box) => new() { Part = new(box) };",
        "struct Part(Box box) { }",
        "record struct Part(Box Box);");

    [Fact]
    public Task The_hash_code_of_a_field_of_an_item() => KeepsReleaseAsync(
        "HR1006",
        Searched,
        "sealed class Part { }",
        "class Part { public override bool Equals(object other) => true; }");

    [Fact]
    public async Task The_equality_that_a_part_gives_an_item_in_release()
    {
        const string Parts = """
            sealed partial class Part { }
            class Between { }
            #if !DEBUG
            partial class Part { public override bool Equals(object other) => true; }
            #endif
            """;
        var outcome = await Contract.CheckAsync("HR1006", new(Searched) { OtherFiles = [Parts], Symbols = ["DEBUG"] });
        Assert.False(outcome.IsRewritten, outcome.Text);
        Assert.Contains("hash codes of 'Item'", Assert.Single(outcome.Findings).GetMessage());
    }

    [Fact]
    public Task A_field_that_a_part_gives_a_marshalled_struct_in_release() => KeepsReleaseAsync(
        "HR7003",
        """
        static unsafe Header Read(byte* bytes) =>
            System.Runtime.InteropServices.Marshal.PtrToStructure<Header>((IntPtr)bytes);
        static readonly byte[] Packet = { 1, 0, 0, 0, 0, 1, 0, 0 };
        public static unsafe object F() { fixed (byte* bytes = Packet) return Read(bytes); }
        """,
        "",
        "partial struct Header { public bool Flag; }",
        otherFile: "partial struct Header { public int Size; } class Between { } VARIED class After { }");

    [Fact]
    public Task A_static_field_that_is_a_struct_in_release() => KeepsReleaseAsync(
        "HR2003",
        "static Counter counter = new(); public static int F() => counter.Next() + counter.Next();",
        "class Counter { int n; public int Next() => ++n; }",
        "struct Counter { int n; public int Next() => ++n; }");

    [Fact]
    public Task A_method_of_a_static_field_that_writes_in_release() => KeepsReleaseAsync(
        "HR2003",
        """
        struct Counter { public int N; VARIED }
        static Counter counter = new(); public static int F() => counter.Next() + counter.Next();
        """,
        "public readonly int Next() => N;",
        "public int Next() => ++N;");

    [Fact]
    public Task A_method_that_tells_two_regexes_apart_in_release() => KeepsReleaseAsync(
        "HR6001",
        """
        class Rule { readonly Regex word = new Regex("a+"); public bool Is(Rule other) => Same(word, other.word); }
        public static bool F() => new Rule().Is(new Rule());
        """,
        "static bool Same(Regex a, Regex b) => a.IsMatch(\"a\") == b.IsMatch(\"a\");",
        "static bool Same(Regex a, Regex b) => a == b;");

    [Fact]
    public Task An_initializer_that_reads_a_later_field_in_release() => KeepsReleaseAsync(
        "HR8001",
        """
        static readonly string First = Start.Early;
        static readonly List<int> items = new() { 1 };
        static int Above(int least) { return items.Where(item => item > least).Select(item => item * 2).Sum(); }
        static string Attempt() { try { return $"{Above(0)}"; } catch (Exception e) { return e.GetType().Name; } }
        public static string F() => First + Attempt();
        """,
        "class Start { public const string Early = \"\"; }",
        "class Start { public static string Early => Attempt(); }");

    [Fact]
    public Task A_constructor_whose_field_runs_code_in_release() => KeepsReleaseAsync(
        "HR1001",
        """
        static readonly Dictionary<int, int> table = new() { [1] = 2 };
        class Node { Store store = new(); }
        public static int F() { if (table.ContainsKey(1)) { _ = new Node(); return table[1]; } return 0; }
        internal class Tracing { public Tracing() => table[1]++; }
        """,
        "global using Store = System.Collections.Generic.List<int>;",
        "global using Store = Fixture.Tracing;",
        otherFile: "VARIED");

    [Theory]
    [InlineData("int")]
    [InlineData("object")]
    public Task A_store_that_a_local_takes_in_debug(string type) => KeepsReleaseAsync(
        "HR2003",
        $"static {type} count = 1; static void Set() {{ VARIED count = 2; }} public static object F() => count;",
        $"{type} count;",
        "");

    [Fact]
    public Task A_change_that_a_local_takes_in_debug() => KeepsReleaseAsync(
        "HR1009",
        """
        static readonly HashSet<int> few = new() { 2, 3, 5 };
        static void Grow() { VARIED few.Add(7); }
        static bool Has(int n) => few.Contains(n);
        public static bool F() { Grow(); return Has(7); }
        """,
        "var few = new List<int>();",
        "");

    [Fact]
    public Task A_call_that_a_local_function_takes_in_debug() => KeepsReleaseAsync(
        "HR4005",
        """
        static void Reset(int[] cells) { for (int i = 0; i < 20; i++) cells[i] = 1; }
        static int[] Make(int n) { var cells = new int[n]; VARIED Reset(cells); return cells; }
        public static object F() { Reset(new int[20]); return Make(5); }
        """,
        "static void Reset(int[] none) { }",
        "");

    [Theory]
    [InlineData("namespace App { VARIED sealed class Leaf : Plain { } }", "using Plain = System.Exception;")]
    [InlineData("namespace App { VARIED sealed class Leaf : Plain { } }", "using Mocks;")]
    [InlineData("static class Outer { VARIED internal sealed class Leaf : Plain { } }", "internal class Plain { }")]
    public Task A_base_class_that_another_takes_in_debug(string subclass, string debug) => KeepsReleaseAsync(
        "HR2001",
        "public static bool F() => new Plain() is null;",
        debug,
        "",
        otherFile: subclass + " class Plain { } namespace Mocks { public class Plain { } }");

    [Theory]
    [InlineData("Build.Name, Hidden", "string Name = \"a\";", "string Name = \"n\";")]
    [InlineData("\"n\", (BindingFlags)Build.Seen", "int Seen = 24;", "int Seen = 40;")]
    public Task Reflection_that_finds_a_field_in_release(string arguments, string debug, string release) =>
        KeepsReleaseAsync(
            "HR2003",
            $$"""
            const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Static;
            static int n = 1;
            public static int F() { typeof(Fixture).GetField({{arguments}})?.SetValue(null, n + 1); return n; }
            """,
            $"public const {debug}",
            $"public const {release}",
            otherFile: "static class Build { VARIED }");

    /// <summary>The two versions take the place of <c>VARIED</c>, or else follow the members.</summary>
    private static async Task KeepsReleaseAsync(
        string id, string members, string debug, string release, string otherFile = "")
    {
        var plain = With(debug);
        var control = await Contract.CheckFixAsync(id, plain, Workspaces.Load(plain));
        Assert.True(control.IsRewritten, $"Without the #if it is not fixed: {string.Join("\n", control.Findings)}");

        var varied = With($"\n#if DEBUG\n{debug}\n#else\n{release}\n#endif\n");
        var outcome = await Contract.CheckFixAsync(id, varied, Workspaces.Load(varied));
        var (before, after) = (outcome.Before.Without("DEBUG"), outcome.After.Without("DEBUG"));
        await Contract.CompilesAndKeepsCommentsAsync(before, after);
        await Behaviour.AssertSameAsync(varied, before, after);

        Fixture With(string version)
        {
            string code = (members + otherFile).Contains("VARIED") ? members : members + "VARIED";
            return new($"{Usings}\npublic static partial class Fixture\n{{\n{code.Replace("VARIED", version)}\n}}\n")
            {
                OtherFiles = [otherFile.Replace("VARIED", version)],
                Symbols = ["DEBUG"],
                GeneratesRegexes = id == "HR6001",
                IsGenerated = true,
            };
        }
    }
}
