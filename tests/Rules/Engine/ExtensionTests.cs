using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Engine;

/// <summary>Which extensions and imports keep a fix from calling <c>Count</c> on a span of <c>char</c>.</summary>
public sealed class ExtensionTests
{
    private const string Rival = "public static int Count(this ReadOnlySpan<char> text, char value) => 0;";
    private const string Site = "class Site { string F(string text) => text; }";

    [Theory]
    [InlineData(Rival)]
    [InlineData("public static int Count<T>(this ReadOnlySpan<T> items, T value) => 0;")]
    [InlineData("public static int Count(this ReadOnlySpan<char> text, int value, bool fold = false) => 0;")]
    [InlineData("public static int Count(this ReadOnlySpan<char> text, params char[] values) => 0;")]
    [InlineData("extension(ReadOnlySpan<char> text) { public int Count(char value) => 0; }")]
    [InlineData("extension<T>(ReadOnlySpan<T> items) { public Func<T, int> Count => null; }")]
    [InlineData($"\n#if RELEASE\n{Rival}\n#endif\n")]
    [InlineData("\n#if RELEASE\nextension(ReadOnlySpan<char> text) { public int Count(char value) => 0; }\n#endif\n")]
    public async Task An_extension_that_could_take_the_call_is_a_reason(string member) =>
        Assert.Contains("another", await ReasonAsync($"using System;\n{Site} static class Own {{ {member} }}"));

    [Theory]
    [InlineData("public static int Count(this string text, char value) => 0;")]
    [InlineData("public static int Count<T>(this System.Collections.Generic.IList<T> items, T value) => 0;")]
    [InlineData("public static int Count(this ReadOnlySpan<byte> bytes, byte value) => 0;")]
    [InlineData("public static int Count(this ReadOnlySpan<char> text, Func<char, bool> test) => 0;")]
    [InlineData("public static int Count(this ReadOnlySpan<char> text) => 0;")]
    [InlineData("public static int Count(ReadOnlySpan<char> text, char value) => 0;")]
    [InlineData("static int Count(this ReadOnlySpan<char> text, char value) => 0;")]
    [InlineData("extension(string text) { public int Count(char value) => 0; }")]
    public async Task An_extension_that_cannot_is_none(string member) =>
        Assert.Null(await ReasonAsync($"using System;\n{Site} static class Own {{ {member} }}"));

    [Theory]
    [InlineData("", false)]
    [InlineData("using Other;", true)]
    [InlineData("using static Other.Own;", true)]
    [InlineData("#if RELEASE\nusing Other;\n#endif", true)]
    [InlineData("#if RELEASE\nusing static Other.Own;\n#endif", true)]
    public async Task An_extension_in_a_library_counts_where_it_is_imported(string import, bool counts)
    {
        string library = $"using System;\nnamespace Other {{ public static class Own {{ {Rival} }} }}";
        Assert.Equal(counts, await ReasonAsync($"using System;\n{import}\n{Site}", library) is not null);
    }

    [Theory]
    [InlineData("", false)]
    [InlineData("using Far.Other;", true)]
    [InlineData("#if RELEASE\nusing Far.Other;\n#endif", true)]
    [InlineData("#if RELEASE\nusing static Far.Other.Own;\n#endif", true)]
    public async Task A_hidden_extension_counts_only_where_it_is_imported(string import, bool counts)
    {
        string other = $"namespace Far.Other {{ static class Own {{\n#if RELEASE\n{Rival}\n#endif\n}} }}";
        Assert.Equal(counts, await ReasonAsync($"using System;\n{import}\n{Site}\n{other}") is not null);
    }

    [Fact]
    public async Task A_library_counts_even_if_it_is_named_and_placed_like_the_framework()
    {
        string library = $"using System;\nnamespace System {{ public static class Own {{ {Rival} }} }}";
        Assert.NotNull(await ReasonAsync($"using System.Linq;\n{Site}", library));
    }

    [Theory]
    [InlineData("class C { bool F(int[] items) => items.Contains(1); }", "Contains")]
    [InlineData("class C { bool F(string text) => text.Contains('a'); }", null)]
    [InlineData("class C { Shapes.Range a; Range b; }", "Range")]
    [InlineData("class Index { Index next; }", null)]
    [InlineData("#if RELEASE\nclass C { Range b; }\n#endif", "Range")]
    [InlineData("#if RELEASE\nclass C { Shapes.Range b; }\n#endif", null)]
    public async Task A_missing_using_is_a_reason_if_it_could_change_other_code(string code, string? name)
    {
        string? reason = await ReasonAsync(
            $"using System.Linq;\nusing Shapes;\n{Site}\n{code}\nnamespace Shapes {{ class Range; }}");
        Assert.Equal(name, reason?.Split('\'')[3]);
    }

    private static async Task<string?> ReasonAsync(string source, string? library = null)
    {
        var project = Workspaces.Load(source).Projects.Single();
        if (library is not null)
        {
            using var image = new MemoryStream();
            var compilation = await Workspaces.Load(library).Projects.Single().GetCompilationAsync();
            Assert.True(compilation!.WithAssemblyName("System.Helpers").Emit(image).Success);
            project = project.AddMetadataReference(MetadataReference.CreateFromImage(image.ToArray()));
        }

        var model = (await project.Documents.Single().GetSemanticModelAsync())!;
        var site = model.SyntaxTree.GetRoot().DescendantNodes().OfType<ArrowExpressionClauseSyntax>().First();
        var context = new RuleContext(ProjectContext.For(model.Compilation, project.AnalyzerOptions), default);
        return Extensions.ReviewReason("Count", model.GetOperation(site.Expression)!, context);
    }
}
