using Headroom.CodeFixes.Editing;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Engine;

/// <summary>What becomes of the statements that a fix writes, under each setting.</summary>
public sealed class StyleTests
{
    private const string Explicit = "dotnet_diagnostic.IDE0008.severity = warning";
    private const string Method = """
        public static void F(int[] items, Dictionary<int, string> names, int n, bool flag)
        {
            _ = items.OrderBy(a => a);
        }
        """;

    private static readonly string[] StaticFieldRule =
    [
        "dotnet_naming_rule.statics.symbols = Statics",
        "dotnet_naming_rule.statics.style = prefixed",
        "dotnet_naming_rule.statics.severity = warning",
        "dotnet_naming_symbols.statics.applicable_kinds = field",
        "dotnet_naming_symbols.statics.required_modifiers = static, readonly",
        "dotnet_naming_style.prefixed.required_prefix = s_",
        "dotnet_naming_style.prefixed.capitalization = camel_case",
    ];

    [Theory]
    [InlineData(Explicit, "var size = items.Length;", "int size = items.Length;")]
    [InlineData(Explicit, "ref var first = ref items[0];", "ref int first = ref items[0];")]
    [InlineData(Explicit, "var text = new StringBuilder();", "StringBuilder text = new StringBuilder();")]
    [InlineData(Explicit, "names.TryGetValue(1, out var name);", "names.TryGetValue(1, out string? name);")]
    [InlineData(Explicit, "foreach (var item in items) { }", "foreach (int item in items) { }")]
    [InlineData(Explicit, "var pair = new { n };", "var pair = new { n };")]
    [InlineData("csharp_style_var_for_built_in_types = true:warning", "int size = n;", "var size = n;")]
    [InlineData("csharp_style_var_for_built_in_types = true", "long size = n;", "long size = n;")]
    [InlineData("csharp_style_var_elsewhere = true", "Span<int> s = stackalloc int[1];", "Span<int> s")]
    [InlineData("csharp_style_var_elsewhere = false", "var text = new StringBuilder();", "var text")]
    [InlineData("", "_ = (uint)0 + (float)0x1F;", "_ = 0U + (float)0x1F;")]
    [InlineData("", "n = n - n * n;", "n = n - n * n;")]
    [InlineData("dotnet_diagnostic.SA1407.severity = error", "n = n - n * n + 1;", "n = n - (n * n) + 1;")]
    [InlineData("dotnet_diagnostic.IDE0048.severity = warning", "_ = flag || flag && n > 0;", "(flag && n > 0);")]
    [InlineData("csharp_prefer_braces = true", "if (flag) n++;", "if (flag)\n        {\n            n++;\n        }")]
    [InlineData("dotnet_style_prefer_collection_expression = true", "int[] b = { n };", "b = [n];")]
    [InlineData("max_line_length = 40", "_ = items.Length > 1000 && names.Count > 1000;", "1000\n            && names")]
    [InlineData(
        "max_line_length = 40",
        "Array.Copy(items, 1000, items, 20000, n);",
        "Array.Copy(\n            items,\n            1000,")]
    public async Task New_code_follows_the_analyzer_config(string setting, string written, string expected) =>
        Assert.Contains(expected, await FixAsync(new(Method) { Settings = [setting], Nullable = true }, _ => written));

    [Theory]
    [InlineData("int", "var", "int size")]
    [InlineData("var", "int", "var size")]
    public async Task With_no_setting_it_follows_the_file(string habit, string written, string expected)
    {
        string others = string.Concat("abcde".Select(name => $"{habit} {name} = n; "));
        string source = $"{Method}\nstatic void G(int n) {{ {others} }}";
        Assert.Contains(expected, await FixAsync(source, _ => $"{written} size = n;"));
    }

    [Fact]
    public async Task Code_that_a_fix_only_copies_keeps_its_style()
    {
        var fixture = new Fixture(Method.Replace("_ = items", "var sorted = items")) { Settings = [Explicit] };
        Assert.Contains("var sorted = items;", await FixAsync(fixture, _ => "var sorted = items;"));
    }

    [Fact]
    public async Task A_local_follows_the_naming_rule()
    {
        string[] rule =
        [
            "dotnet_naming_rule.locals.symbols = locals",
            "dotnet_naming_rule.locals.style = snake",
            "dotnet_naming_symbols.locals.applicable_kinds = local, parameter",
            "dotnet_naming_style.snake.capitalization = all_lower",
            "dotnet_naming_style.snake.word_separator = _",
        ];
        var fixture = new Fixture(Method) { Settings = [.. rule, .. StaticFieldRule] };
        Assert.Contains("int row_count = n;", await FixAsync(fixture, name => $"int {name("rowCount")} = n;"));
    }

    [Fact]
    public async Task A_field_follows_the_naming_rule_that_asks_for_the_most_modifiers()
    {
        string[] privateRule =
        [
            "dotnet_naming_rule.privates.symbols = privates",
            "dotnet_naming_rule.privates.style = camel",
            "dotnet_naming_symbols.privates.applicable_accessibilities = private",
            "dotnet_naming_style.camel.capitalization = camel_case",
        ];
        var outcome = await Contract.CheckAsync("HR3004", new("""
            public static string[] F(string text) => text.Split(new[] { 'a', 'b' }, 2);
            """)
        { Settings = [.. privateRule, .. StaticFieldRule] });
        Assert.Matches(@"readonly char\[\] s_[a-z]", outcome.Text);
    }

    [Theory]
    [InlineData("limit", true)]
    [InlineData("s_Limit", true)]
    [InlineData("s_limit", false)]
    public async Task A_naming_rule_may_object_to_a_new_modifier(string name, bool objects)
    {
        var project = Workspaces.Load(new($"static int {name};") { Settings = StaticFieldRule }).Projects.Single();
        var compilation = (await project.GetCompilationAsync())!;
        var field = (IFieldSymbol)compilation.GetSymbolsWithName(name).Single();
        var context = new RuleContext(ProjectContext.For(compilation, project.AnalyzerOptions), default);
        var rules = NamingRules.For(compilation.SyntaxTrees.Single(), context);
        Assert.Equal(objects, rules.Objects(field, SymbolModifiers.ReadOnly));
    }

    [Fact]
    public async Task A_taken_name_is_qualified_before_it_is_numbered() =>
        Assert.Contains(
            "int itemsFlag = n, flag2 = n;",
            await FixAsync(Method, name => $"int {name("flag")} = n, {name("flag")} = n;"));

    [Fact]
    public async Task A_member_avoids_the_names_in_a_part_that_this_build_leaves_out()
    {
        var fix = new ScriptedFix((call, edit) =>
        {
            var type = edit.Model.GetEnclosingSymbol(call.SpanStart)!.ContainingType;
            edit.Replace(call, $"\"{edit.MemberName(type, "test", "Sorted", "Ordered")}\"");
        });
        var result = await fix.ApplyAsync(new Fixture("""
            using System.Linq;
            partial class Own { object F(int[] items) => items.OrderBy(a => a); }
            """)
        { OtherFiles = ["#if RELEASE\npartial class Own { int Sorted; }\n#endif"] });
        Assert.Contains("Ordered", Assert.Single(result.Edits).After.ToString());
    }

    /// <param name="statements">Makes the new code, with a function that turns a wish into a local's name.</param>
    private static async Task<string> FixAsync(Fixture fixture, Func<Func<string, string>, string> statements)
    {
        var result = await new ScriptedFix((call, edit) =>
        {
            var statement = call.FirstAncestorOrSelf<StatementSyntax>()!;
            edit.Replace(statement, statements(wish => edit.LocalName(statement.Parent!, wish)));
        }).ApplyAsync(fixture);
        Assert.Empty(result.Refused.Select(refusal => refusal.Reason));
        return result.Edits[0].After.ToString();
    }
}
