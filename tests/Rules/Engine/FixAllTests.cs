using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Engine;

public sealed class FixAllTests
{
    private const string Sort = "public static object F(int[] items) => items.OrderBy(a => a);";

    [Fact]
    public async Task Leaves_suppressed_and_generated_sites()
    {
        string text = await FixAsync("HR1004", """
            public static object Plain(int[] items) => items.OrderBy(a => a);
            #pragma warning disable HR1004
            public static object Disabled(int[] items) => items.OrderBy(b => b);
            #pragma warning restore HR1004
            [System.Diagnostics.CodeAnalysis.SuppressMessage("Performance", "HR1004")]
            public static object Suppressed(int[] items) => items.OrderBy(c => c);
            [System.CodeDom.Compiler.GeneratedCode("tool", "1")]
            public static object Generated(int[] items) => items.OrderBy(d => d);
            """);
        string[] lambdas = ["a => a", "b => b", "c => c", "d => d"];
        Assert.Equal(lambdas[1..], lambdas.Where(text.Contains));
    }

    [Fact]
    public async Task Leaves_a_suggestion_beside_the_warnings_that_it_was_given()
    {
        var solution = Workspaces.Load("""
            public static void F(int[] whole, int[] part, byte count)
            {
                for (int i = 0; i < whole.Length; i++) whole[i] = 0;
                for (int j = 0; j < count; j++) part[j] = 0;
            }
            """);
        var findings = (await Product.AnalyzeAsync(solution, "HR4005")).ToLookup(finding => finding.Severity);
        Assert.Single(findings[DiagnosticSeverity.Info]);
        var warnings = findings[DiagnosticSeverity.Warning].ToList();
        string text = await TextAsync(Product.FixAllAsync(solution, "HR4005", warnings));
        Assert.DoesNotContain("whole[i]", text);
        Assert.Contains("\n        for (int j = 0; j < count; j++) part[j] = 0;", text);
    }

    [Fact]
    public async Task Takes_the_more_careful_fix_where_targets_differ_over_an_if()
    {
        var outcome = await Contract.CheckAsync("HR4005", new("""
            public static object F(byte count)
            {
                var cells = new int[256];
                cells[0] = 1;
                int j = count;
            #if NET10_0_OR_GREATER
                cells[j] = j;
            #endif
                while (j > 0) { cells[j] = cells[j - 1]; j--; }
                return cells;
            }
            """)
        { Frameworks = ["net10.0", "netstandard2.0"] });
        Assert.Matches(@"Array.Copy\(cells, 0, cells, 1, j\);\s+j = 0;", outcome.Text);
    }

    [Fact]
    public async Task Fixes_the_members_of_a_broken_file_that_have_no_error()
    {
        string text = await FixAsync("HR1004", """
            public static object Good(int[] items) => items.OrderBy(a => a);
            public static object Bad() { int[] items; return items.OrderBy(b => b); }
            """);
        Assert.DoesNotContain("a => a", text);
        Assert.Contains("b => b", text);
    }

    [Fact]
    public async Task Follows_a_waiting_site_that_the_earlier_fixes_have_moved()
    {
        var members = Enumerable.Range(0, 20).Select(i => $"""
            public static object F{i}(int[] items) => items.OrderBy(aVeryLongName => aVeryLongName);
            static int Idle{i}() => {i};

            """);
        string text = await FixAsync("HR1004", string.Concat(members) + """
            public static object G(int[] x) => x.OrderBy(a => a).Skip(1).OrderBy(b => b).Skip(1).OrderBy(c => c);
            """);
        Assert.DoesNotContain("OrderBy", text);
    }

    [Fact]
    public async Task Searches_the_whole_file_when_the_findings_are_from_an_earlier_text()
    {
        var outdated = await Product.AnalyzeAsync(Workspaces.Load(Sort), "HR1004");
        var solution = Workspaces.Load($"static string Filler() => \"{new string('x', 200)}\";\n{Sort}");
        Assert.Contains("items.Order()", await TextAsync(Product.FixAllAsync(solution, "HR1004", outdated)));
    }

    [Fact]
    public async Task Drops_only_the_edit_that_breaks_another_target()
    {
        var fixture = new Fixture("class Needed { }\nclass Free { }\nclass Idle { }")
        {
            IsWholeFile = true,
            Frameworks = ["net10.0", "net8.0"],
        };
        var solution = Workspaces.Load(fixture).Projects.Last()
            .AddDocument("Only.cs", "sealed class Sub : Needed { }", filePath: "/fixture/Only.cs").Project.Solution;
        Assert.Equal(
            "class Needed { }\nsealed class Free { }\nsealed class Idle { }",
            await TextAsync(Product.FixAllAsync(solution, "HR2001")));
    }

    [Fact]
    public async Task Drops_an_edit_that_breaks_a_friend()
    {
        var solution = TwoAssemblies.Load("class Needed { }\nclass Free { }", "sealed class Sub : Needed { }");
        string text = await TextAsync(Product.FixAllAsync(solution, "HR2001"));
        Assert.EndsWith("\nclass Needed { }\nsealed class Free { }", text);
    }

    [Theory]
    [InlineData("net8.0", "= ['a', 'b'];")]
    [InlineData("netstandard2.0", "= { 'a', 'b' };")]
    public async Task Follows_the_language_version_of_the_oldest_target(string oldest, string expected)
    {
        var outcome = await Contract.CheckAsync("HR3004", new("""
            public static string[] F(string text) => text.Split(new[] { 'a', 'b' }, 2);
            """)
        { Frameworks = ["net10.0", oldest], Settings = ["dotnet_style_prefer_collection_expression = true"] });
        Assert.Contains(expected, outcome.Text);
    }

    [Fact]
    public async Task Stops_when_cancelled()
    {
        var solution = Workspaces.Load(Sort);
        var finding = Assert.Single(await Product.AnalyzeAsync(solution, "HR1004"));
        var action = await Product.LightbulbAsync(solution, finding);
        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => action!.GetOperationsAsync(new(canceled: true)));
    }

    private static Task<string> FixAsync(string id, Fixture fixture) =>
        TextAsync(Product.FixAllAsync(Workspaces.Load(fixture), id));

    private static async Task<string> TextAsync(Task<Solution> solution) => (await (await solution).TextsAsync())[0];
}
