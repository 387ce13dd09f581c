namespace Headroom.Tests.Hosting;

/// <summary>A proof that rests on who can see a declaration fails where an <c>#if</c> decides that.</summary>
public sealed class ConditionalModifierTests
{
    private const string Place = "ACCESS";

    /// <summary>Each has a proven finding if nothing stands in place of the modifier.</summary>
    private static readonly (string Rule, string Code)[] Sites =
    [
        ("HR1009", "ACCESS\nstatic readonly int[] Few = { 1, 2 };\npublic static bool F(int n) => Few.Contains(n);"),
        ("HR1012", """
            ACCESS
            struct Cell { public int X, Y; }
            static class Board { public static int F() => new HashSet<Cell> { new() { X = 1, Y = 2 } }.Count; }
            """),
        ("HR2001", "ACCESS\nclass Shape { }\npublic class Other { }"),
        ("HR2001", "ACCESS\nstatic class Shapes { public class Shape { } }\npublic class Other { }"),
        ("HR2003", "ACCESS\nstatic object _gate = new();\npublic static object F() => _gate;"),
        ("HR2005", """
            public class Box<T>
            {
            ACCESS
                class Node { public int Size; }
                public int F() => new Node { Size = 1 }.Size;
            }
            """),
        ("HR9005", """
            public class Moves
            {
            ACCESS
                readonly int[] _steps = { 1, 2, 3 };
                public int F(int n) => _steps[n];
            }
            """),
    ];

    public static IEnumerable<object[]> Cases =>
        from site in Enumerable.Range(0, Sites.Length)
        from modifier in new[] { "#if SHARED\npublic\n#endif", "#if SHARED\npublic\n#else\nunsafe\n#endif" }
        select new object[] { site, modifier };

    [Theory]
    [MemberData(nameof(Cases))]
    public async Task Nothing_is_proven(int site, string modifier)
    {
        Assert.NotEmpty(await ProvenAsync(site, ""));
        Assert.Empty(await ProvenAsync(site, modifier));
    }

    [Fact]
    public async Task The_callers_of_a_method_that_may_be_public_prove_nothing()
    {
        const string Code = """
            public static void F() => Clear(new int[99]);
            ACCESS
            static void Clear(int[] items) { for (int i = 0; i < 64; i++) items[i] = 0; }
            """;
        Assert.False(await NeedsGuardAsync(""));
        Assert.True(await NeedsGuardAsync("#if SHARED\npublic\n#endif"));

        static async Task<bool> NeedsGuardAsync(string modifier) =>
            Assert.Single(await Product.AnalyzeAsync(Load(Code, modifier), "HR4005"))
                .Properties[nameof(Payoff)] != nameof(Payoff.Clear);
    }

    private static async Task<IEnumerable<object>> ProvenAsync(int site, string modifier) =>
        (await Product.AnalyzeAsync(Load(Sites[site].Code, modifier), Sites[site].Rule))
            .Where(FindingProperties.IsProven);

    private static Microsoft.CodeAnalysis.Solution Load(string code, string modifier) =>
        Workspaces.Load(new Fixture(code.Replace(Place, modifier)));
}
