namespace Headroom.Tests.Hosting;

/// <summary>
/// A program can see its own members through reflection, and its own lines through caller attributes. Each fixture is
/// fixed where it does not look, and must give the same result where it does.
/// </summary>
public sealed class SelfInspectionTests
{
    private const string Usings = """
        using System; using System.Collections.Generic; using System.Linq; using System.Reflection;
        using System.Runtime.CompilerServices; using System.Runtime.Intrinsics; using System.Runtime.Intrinsics.X86;
        using System.Text; using System.Text.RegularExpressions;
        """;

    private const string Hidden = "BindingFlags.NonPublic | BindingFlags.Static";

    private const string Table = """static string G(int i) { string[] t = { "a", "b", "c" }; return t[i]; }""";

    private const string Key = """
        readonly struct Key(int id, string name) { public int Id { get; } = id; public string Name { get; } = name; }
        static int G() => new HashSet<Key> { new(1, "a") }.Count;
        """;

    [Theory]
    [InlineData($"typeof(Fixture).GetMethods({Hidden}).Length")]
    [InlineData("new[] { typeof(Fixture) }.Sum(type => type.GetRuntimeMethods().Count())")]
    [InlineData("typeof(Fixture).GetTypeInfo().DeclaredMembers.Count()")]
    public Task A_list_of_methods(string look) =>
        KeepsAsync("HR6001", """static bool G(string s) => Regex.IsMatch(s, @"\d+");""", look);

    [Fact]
    public async Task A_list_of_fields_moves_the_new_one_into_a_holder()
    {
        var outcome = await KeepsAsync("HR9001", Table, $"typeof(Fixture).GetFields({Hidden}).Length");
        Assert.Contains("private static class", outcome.Text);
    }

    [Theory]
    [InlineData("typeof(Fixture).GetNestedTypes(BindingFlags.NonPublic).Length")]
    [InlineData("typeof(Fixture).Assembly.GetTypes().Length")]
    public Task A_list_of_types_sees_a_holder(string look) =>
        KeepsAsync("HR9001", $"static readonly long Started = Environment.TickCount64; {Table}", look);

    [Theory]
    [InlineData("typeof(Fixture).GetFields().Length")]
    [InlineData($"typeof(string).GetFields({Hidden}).Length")]
    [InlineData($"typeof(Fixture).GetField(\"Other\", {Hidden}) is null")]
    [InlineData("typeof(Fixture).GetFields(BindingFlags.NonPublic | BindingFlags.Instance).Length")]
    public async Task Reflection_that_cannot_find_the_field_changes_nothing(string look)
    {
        var outcome = await KeepsAsync("HR9001", Table, look);
        Assert.Contains("private static readonly string[]", outcome.Text);
    }

    [Theory]
    [InlineData("(object)new Key() is IEquatable<Key>")]
    [InlineData("Has(new Key()); static bool Has<T>(T value) => value is System.IEquatable<T>")]
    [InlineData("typeof(Key).GetInterfaces().Length")]
    [InlineData("typeof(Key).GetInterface(\"System.IEquatable`1\") is null")]
    [InlineData("typeof(Key).GetMethods().Length")]
    public Task A_new_interface(string look) => KeepsAsync("HR1012", Key, look);

    [Theory]
    [InlineData("static bool Has<T>(T value) => value is IEquatable<T>;", false)]
    [InlineData("static bool Has<T>(T value) => value is global::System.IEquatable<T>;", false)]
    [InlineData("static int Kind<T>(T value) => value switch { null => 0, IEquatable<T> => 1, _ => 2 };", false)]
    [InlineData("interface IValue<T> : System.IEquatable<T> where T : struct, IEquatable<T> { }", true)]
    public async Task Hidden_code_that_names_the_new_interface(string hidden, bool isFixed)
    {
        var outcome = await KeepsAsync("HR1012", $"{Key}\n#if OTHER\n{hidden}\n#endif", look: "0", blind: null);
        Assert.Equal(isFixed, outcome.IsRewritten);
    }

    [Fact]
    public Task Two_calls_whose_lines_a_fix_would_join() => KeepsAsync(
        "HR3001",
        """
        static string G()
        {
            var text = new StringBuilder();
            text.Append(Id());
            text.Append(",");
            text.Append(Id());
            return text.ToString();
        }
        """,
        "G().Split(',').Distinct().Count(); static string Id([CallerLineNumber] int line = 0) => line.ToString()",
        blind: "G(); static string Id(int line = 0) => line.ToString()");

    [Fact]
    public async Task A_line_number_that_only_debug_passes_leaves_no_warning_in_release()
    {
        var fixture = new Fixture("""
            static void Log([System.Runtime.CompilerServices.CallerLineNumber] int line = 0) { }
            public static int[] F(int[] items)
            {
            #if DEBUG
                Log();
            #endif
                return items.OrderBy(item => item).ToArray();
            }
            """);
        var outcome = await Contract.CheckAsync("HR1004", fixture with { Symbols = ["DEBUG"] }, thorough: false);
        Assert.NotEmpty(await Product.AnalyzeAsync(outcome.Before.Without("DEBUG"), "HR1004"));
        Assert.Empty(await Product.AnalyzeAsync(outcome.After.Without("DEBUG"), "HR1004"));
    }

    [Fact]
    public Task A_helper_that_a_port_may_copy_under_another_name() => KeepsAsync(
        "HR5001",
        """
        static int G(Vector128<byte> v) { if (Sse2.IsSupported) { return Wide(v); } return Id("Wide") + v[0] * 2; }
        static int Wide(Vector128<byte> v) => Id() + Sse2.Add(v, v).ToScalar();
        """,
        "G(Vector128<byte>.One); static int Id([CallerMemberName] string name = \"\") => name.Length",
        blind: "G(Vector128<byte>.One); static int Id(string name = \"Wide\") => name.Length",
        reason: "'Wide' tells a callee its name");

    /// <param name="look">What the entry point returns, and then any more members.</param>
    /// <param name="blind">The same without the look at itself, or null if it is not to be tried.</param>
    /// <param name="reason">Part of the message, for a change that this CPU would not run.</param>
    private static async Task<FixOutcome> KeepsAsync(
        string id, string members, string look, string? blind = "0", string reason = "")
    {
        Assert.True(blind is null || (await FixAsync(blind)).IsRewritten, "It is not fixed even where nothing looks.");
        var outcome = await FixAsync(look);
        Assert.Contains(outcome.Findings, finding => finding.GetMessage().Contains(reason));
        return outcome;

        Task<FixOutcome> FixAsync(string result)
        {
            string code = $"{members}\npublic static object F() => {result};";
            var fixture = new Fixture($"{Usings}\npublic static partial class Fixture\n{{\n{code}\n}}\n")
            {
                GeneratesRegexes = id == "HR6001",
            };
            return Contract.CheckAsync(id, fixture, thorough: false);
        }
    }
}
