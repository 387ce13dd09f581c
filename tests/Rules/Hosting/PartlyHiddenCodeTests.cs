using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Hosting;

/// <summary>No build may warn of what a host, which loads Debug for each target, does not fix.</summary>
public sealed class PartlyHiddenCodeTests
{
    private const string Guard = "#if CONDITION";

    private static readonly Dictionary<string, (string Rule, string Code)> Sites = new()
    {
        ["class named in the branch"] = ("HR2001", """
            internal class Key { public int Size; }
            public class Store
            {
                public object Make() => new Key();
            #if CONDITION
                public object MakeFast() => new Key();
            #endif
            }
            """),
        ["class named beside the branch"] = ("HR2001", """
            internal class Key { public int Size; }
            public class Store
            {
                public object Make()
                {
                    var key = new Key();
            #if CONDITION
                    Console.Write(1);
            #endif
                    return key;
                }
            }
            """),
        ["protected override in the branch"] = ("HR2001", """
            public class Shape { protected virtual void Draw() { } }
            internal class Dot : Shape
            {
            #if CONDITION
                protected override void Draw() { }
            #endif
            }
            """),
        ["virtual method in a branch above the class"] = ("HR2001", """
            public class Curve
            {
            #if CONDITION
                public virtual void Decode() { }
            #endif
                private class Table { public int Size; }
            }
            """),
        ["short field named in the branch"] = ("HR4005", """
            public class Digest
            {
                private long[] _words = new long[8];
                public void Reset() { for (int i = 0; i < _words.Length; i++) _words[i] = 0; }
            #if CONDITION
                public void Add(long word) => _words[0] = word;
            #endif
            }
            """),
        ["long field named in the branch"] = ("HR4005", """
            public class Digest
            {
                private int[] _input = new int[16], _work = new int[68];
                public void Load() { for (int i = 0; i < 16; i++) _work[i] = _input[i]; }
            #if CONDITION
                public void Add(int word) => _input[0] = word;
            #endif
            }
            """),
        ["reflection in the branch"] = ("HR9001", """
            public class Names
            {
                public int Of(string name) => new Dictionary<string, int> { ["a"] = 1, ["b"] = 2 }[name];
            }
            public class Inspector
            {
            #if CONDITION
                public object List() => typeof(Inspector).GetMembers(System.Reflection.BindingFlags.NonPublic);
            #endif
            }
            """),
        ["statement in the branch"] = ("HR4005", """
            public static int[] F(int[] items)
            {
                var copy = new int[items.Length];
                for (int i = 0; i < copy.Length; i++) copy[i] = items[i];
            #if CONDITION
                Console.Write(copy.Length);
            #endif
                return copy;
            }
            """),
    };

    public static IEnumerable<object[]> Cases =>
        from site in Sites.Keys
        from condition in new[] { "NET8_0_OR_GREATER", "NETSTANDARD", "!DEBUG" }
        select new object[] { site, condition };

    [Theory]
    [MemberData(nameof(Cases))]
    public async Task No_warning_is_left(string site, string condition)
    {
        var (rule, code) = Sites[site];
        var debug = Workspaces.Load(FixtureOf(code.Replace(Guard, $"#if {condition}")));
        var warnings = (await Product.AnalyzeAsync(debug, rule)).FindAll(IsWarning);
        var after = warnings.Count == 0 ? debug : await Product.FixAllAsync(debug, rule);

        Assert.DoesNotContain(await Product.AnalyzeAsync(after, rule), IsWarning);
        Assert.DoesNotContain(await Product.AnalyzeAsync(after.Without("DEBUG"), rule), IsWarning);
    }

    [Theory]
    [InlineData("class named in the branch")]
    [InlineData("protected override in the branch")]
    [InlineData("long field named in the branch")]
    [InlineData("reflection in the branch")]
    [InlineData("statement in the branch")]
    public async Task A_branch_that_every_target_compiles_costs_no_warning(string site)
    {
        var (rule, code) = Sites[site];
        var debug = Workspaces.Load(FixtureOf(code.Replace(Guard, "#if DEBUG")));
        Assert.Equal(2, (await Product.AnalyzeAsync(debug, rule)).Count(IsWarning));
    }

    private static Fixture FixtureOf(string code) =>
        new(code) { Frameworks = ["net10.0", "netstandard2.0"], Symbols = ["DEBUG"] };

    private static bool IsWarning(Diagnostic finding) => finding.Severity == DiagnosticSeverity.Warning;
}
