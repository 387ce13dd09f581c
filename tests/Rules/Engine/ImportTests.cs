namespace Headroom.Tests.Engine;

/// <summary>Where a fix that names <c>BitOperations</c> puts its <c>using</c>, and when it does without.</summary>
public sealed class ImportTests
{
    private const string Class = "class C { object F(int[] items) => System.Linq.Enumerable.OrderBy(items, a => a); }";
    private const string Line = "using System.Numerics;";

    private static readonly ScriptedFix Fix = new((call, edit) =>
        edit.Replace(call, $"{edit.Type("System.Numerics.BitOperations", call)}.PopCount(1u)"));

    [Theory]
    [InlineData(
        "using Microsoft.Win32;\nusing System;\nusing System.Text;\n",
        $"using Microsoft.Win32;\nusing System;\n{Line}\nusing System.Text;\n")]
    [InlineData("// Header\n\n// About C\n", $"// Header\n\n{Line}\n\n// About C\n")]
    [InlineData("// Header\n// More\nnamespace N;\n", $"// Header\n// More\n{Line}\n\nnamespace N;\n")]
    [InlineData("/* Copyright */\n/// About C\n", $"/* Copyright */\n{Line}\n\n/// About C\n")]
    [InlineData(
        "#region Licence\n// Text\n#endregion\nnamespace N;\n",
        $"#region Licence\n// Text\n#endregion\n{Line}\n\nnamespace N;\n")]
    [InlineData("// About C\n", $"{Line}\n\n// About C\n")]
    public async Task A_using_goes_among_its_like_and_below_the_header(string before, string after) =>
        Assert.StartsWith(after + "class C", await FixAsync(before + Class));

    [Theory]
    [InlineData("namespace N;\n\n", "", $"namespace N;\n\n{Line}\n\nclass C")]
    [InlineData("namespace N\n{\n    ", "\n}", $"namespace N\n{{\n    {Line}\n\n    class C")]
    public async Task The_first_using_goes_where_the_project_wants_it(string before, string after, string expected) =>
        Assert.StartsWith(
            expected, await FixAsync(before + Class + after, "csharp_using_directive_placement = inside_namespace"));

    [Theory]
    [InlineData("#if RELEASE\nclass D { Vector2 place; }\n#endif\n")]
    [InlineData($"#if RELEASE\n{Line}\n#endif\n")]
    [InlineData($"#if !RELEASE\n{Line}\n#endif\nclass D {{ Vector2 place; }}\n")]
    [InlineData("#if RELEASE\nclass BitOperations { }\n#endif\n")]
    [InlineData("using static Shapes;\nclass Shapes { public struct Vector2; }\nclass D { Vector2 place; }\n")]
    public async Task The_name_is_written_in_full_where_a_using_could_break_some_build(string other)
    {
        string text = await FixAsync(other + Class);
        Assert.StartsWith(other, text);
        Assert.Contains("System.Numerics.BitOperations.PopCount", text);
    }

    [Theory]
    [InlineData("using System.IO;\nusing System.Linq;\n\n", "using System.IO;\n\nclass")]
    [InlineData("using System.Linq;\n\n", "class")]
    [InlineData("using System.Linq;\n#if RELEASE\nclass D { }\n#endif\n", "using System.Linq;")]
    public async Task A_using_goes_if_the_fix_took_its_last_use_in_every_build(string usings, string expected)
    {
        var result = await ScriptedFix.Writing(items => items)
            .ApplyAsync(usings + "class C { object F(int[] items) => items.OrderBy(a => a); }");
        Assert.StartsWith(expected, Assert.Single(result.Edits).After.ToString());
    }

    private static async Task<string> FixAsync(string source, params string[] settings)
    {
        var result = await Fix.ApplyAsync(new Fixture(source) { IsWholeFile = true, Settings = settings });
        return Assert.Single(result.Edits).After.ToString();
    }
}
