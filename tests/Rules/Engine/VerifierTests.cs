using System.Collections.Immutable;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Headroom.Tests.Engine;

/// <summary>What the engine does with a fix that is wrong.</summary>
public sealed class VerifierTests
{
    private const string Sort = "public static object F(int[] items) => items.OrderBy(a => a);";

    [Fact]
    public async Task Any_number_of_refused_fixes_cost_no_other()
    {
        var members = Enumerable.Range(0, 300).Select(number => number % 2 == 0
            ? $"public static object F{number}(int[] good) => good.OrderBy(a => a);"
            : $"public static object F{number}(int[] bad) => bad.OrderBy(a => a);");
        var result = await ScriptedFix.Writing(items => items == "bad" ? "missing" : items)
            .ApplyAsync(string.Join("\n", members));
        Assert.Equal((150, 150), (result.Applied.Count, result.Refused.Count));
        Assert.All(result.Refused, refusal => Assert.StartsWith("it would add CS0103", refusal.Reason));
    }

    [Fact]
    public async Task A_refused_fix_does_not_hold_up_one_that_waits_for_it()
    {
        var result = await ScriptedFix.Writing(items => items == "items" ? items : "missing")
            .ApplyAsync("public static object F(int[] items) => items.OrderBy(a => a).Skip(1).OrderBy(b => b);");
        Assert.Contains("=> items.Skip(1).OrderBy(b => b);", result.Edits[0].After.ToString());

        result = await new ScriptedFix((call, edit) =>
        {
            edit.Reserve(call.Parent!.Parent!.Span);
            edit.Replace(call, call.ToString().Contains("a => a") ? "missing" : "items");
        }).ApplyAsync("public static object F(int[] items) => (items.OrderBy(a => a), items.OrderBy(b => b));");
        Assert.Contains("(items.OrderBy(a => a), items);", result.Edits[0].After.ToString());
    }

    [Fact]
    public async Task A_rewriter_that_throws_costs_no_other_fix()
    {
        var result = await ScriptedFix.Writing(items => items == "items" ? items : throw new FormatException("bad"))
            .ApplyAsync($"{Sort}\nstatic object G(int[] other) => other.OrderBy(a => a);");
        Assert.Single(result.Applied);
        Assert.Equal("Headroom failed with FormatException: bad", Assert.Single(result.Refused).Reason);
    }

    [Fact]
    public async Task A_fix_that_never_ends_is_stopped_with_a_reason()
    {
        var result = await ScriptedFix.Writing(items => $"{items}.OrderBy(b => b)").ApplyAsync(Sort);
        Assert.Contains("passes", Assert.Single(result.Refused).Reason);
    }

    [Fact]
    public async Task A_suppressed_warning_is_no_objection_in_a_project_with_an_error_log()
    {
        string source = $"[Obsolete] static int Old => 0;\n#pragma warning disable CS0612\n{Sort}";
        var project = Workspaces.Load(source).Projects.Single();
        var logged = project.WithCompilationOptions(project.CompilationOptions!.WithReportSuppressedDiagnostics(true));
        Assert.Single((await ScriptedFix.Writing(_ => "Old").ApplyAsync(logged.Solution)).Applied);
    }

    [Theory]
    [InlineData("public static int Count(this ReadOnlySpan<int> span, int value) => 0;")]
    [InlineData("extension(ReadOnlySpan<int> span) { public int Count(int value) => 0; }")]
    public async Task A_new_call_must_not_go_to_an_extension_of_the_user(string extension)
    {
        var result = await ScriptedFix.Writing(items => $"new ReadOnlySpan<int>({items}).Count(1)")
            .ApplyAsync($"{extension}\n{Sort}");
        Assert.StartsWith("its call of 'Count' would go to", Assert.Single(result.Refused).Reason);
    }

    [Fact]
    public async Task A_new_call_must_not_go_to_another_extension_of_the_framework()
    {
        var result = await ScriptedFix.Writing(items => $"{items}.AsQueryable().Order()").ApplyAsync(Sort);
        Assert.Contains("'Queryable.", Assert.Single(result.Refused).Reason);
    }

    [Theory]
    [InlineData("{0}.Order()", true)]
    [InlineData("new long[0].Twice()", false)]
    public async Task A_copied_call_must_go_where_it_went(string code, bool isKept)
    {
        var result = await ScriptedFix.Writing(items => string.Format(code, items)).ApplyAsync("""
            static int[] Twice(this int[] items) => items;
            static long[] Twice(this long[] items) => items;
            public static object F(int[] items) => items.Twice().OrderBy(a => a);
            """);
        Assert.Equal(isKept, result.Refused.Count == 0);
    }

    [Fact]
    public async Task A_new_local_must_not_hide_a_field()
    {
        var fix = new ScriptedFix((call, edit) => edit.Replace(call, "items is { Length: var size } ? items : null"));
        var result = await fix.ApplyAsync("""
            public static int size;
            public static object F(int[] items)
            {
                var sorted = items.OrderBy(a => a);
                return (sorted, size = 1);
            }
            """);
        Assert.Equal("'size' would mean a variable instead of 'Fixture.size'", Assert.Single(result.Refused).Reason);
    }

    [Fact]
    public async Task A_new_using_must_not_change_another_call()
    {
        var fix = new ScriptedFix((call, edit) =>
        {
            edit.Import("System", call);
            edit.Replace(call, "items.AsSpan().Length");
        });
        var result = await fix.ApplyAsync($$"""
            using System.Linq;
            public static class Fixture
            {
                {{Sort}}
                public static bool G(int[] items) => items.Contains(1);
            }
            """);
        Assert.Contains("instead of 'Enumerable.Contains'", Assert.Single(result.Refused).Reason);
    }

    [Theory]
    [InlineData("warning", 1)]
    [InlineData("suggestion", 0)]
    public async Task The_analyzers_of_the_project_have_a_say(string severity, int refused)
    {
        var project = Workspaces.Load(new($"{Sort}\nstatic object G(int[] other) => other.OrderBy(a => a) ?? null;")
        {
            Settings = [$"dotnet_diagnostic.XX0001.severity = {severity}"],
        }).Projects.Single();
        var solution = project.AddAnalyzerReference(new AnalyzerImageReference([new NoNull()])).Solution;
        var result = await ScriptedFix.Writing(items => items == "items" ? "null" : items).ApplyAsync(solution);
        Assert.Equal((2 - refused, refused), (result.Applied.Count, result.Refused.Count));
        Assert.All(result.Refused, refusal => Assert.Equal("it would add XX0001: No null", refusal.Reason));
    }

#pragma warning disable RS1001 // The test hands it to the project itself.
    private sealed class NoNull : DiagnosticAnalyzer
#pragma warning restore RS1001
    {
        public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics { get; } =
            [new("XX0001", "No null", "No null", "Style", DiagnosticSeverity.Info, isEnabledByDefault: true)];

        public override void Initialize(AnalysisContext context)
        {
            context.EnableConcurrentExecution();
            context.ConfigureGeneratedCodeAnalysis(GeneratedCodeAnalysisFlags.None);
            context.RegisterSyntaxNodeAction(
                found => found.ReportDiagnostic(Diagnostic.Create(SupportedDiagnostics[0], found.Node.GetLocation())),
                SyntaxKind.NullLiteralExpression);
        }
    }
}
