using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Semantics;

public sealed class NamesTests
{
    private const string Tricky = """
        /// <summary><see cref="size"/></summary>
        class C
        {
            int size, größe, sizes, Aa, BB; // size
            string A() => $"size \u0041 {size}\n{this.@size}" + nameof(sizes) + 'u';
            int B() => \u0073ize + s\u0069z\U00000065 + größe + gr\u00F6ße + Aa + BB + List<C>.size;
        #if HIDDEN
            int D() => size + hidden;
        #endif
        }
        """;

    [Theory]
    [InlineData("size", 5)]
    [InlineData("größe", 2)]
    [InlineData("Aa", 1)]
    [InlineData("List", 1)]
    [InlineData("hidden", 0)]
    public void Finds_each_spelling_of_a_name_in_code_alone(string name, int count) =>
        Assert.Equal(count, Names.In(Parse(Tricky))[name].Length);

    [Theory]
    [InlineData("size")]
    [InlineData("größe")]
    [InlineData("A")]
    [InlineData("List")]
    [InlineData("hidden")]
    public void A_search_of_the_text_finds_what_the_index_does(string name)
    {
        string[] sources = [Tricky, Tricky.Replace("\\", ""), "class C { int F() => si\u200Dze + resize; }"];
        var scopes = sources.SelectMany(source => Parse(source).DescendantNodesAndSelf()).Select(Names.In);
        Assert.All(scopes, names => Assert.Equal(names[name], names.Search(name)));
    }

    [Fact]
    public void Sees_through_a_formatting_character() =>
        Assert.Single(Names.In(Parse("class C { int F(int size) => si\u200Dze; }"))["size"]);

    [Fact]
    public void Keeps_to_its_scope()
    {
        var second = Parse("class C { int F() => a; int G() => a + a; int H() => a; }")
            .DescendantNodes().OfType<MethodDeclarationSyntax>().ElementAt(1);
        Assert.Equal(second.DescendantNodes().OfType<SimpleNameSyntax>(), Names.In(second)["a"]);
    }

    private static SyntaxNode Parse(string source) => CSharpSyntaxTree.ParseText(source).GetRoot();
}
