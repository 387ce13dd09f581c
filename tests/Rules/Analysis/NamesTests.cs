using Headroom.Analyzers.Analysis;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tests.Analysis;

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
    public void Finds_each_spelling_of_a_name_in_code_alone(string name, int count) => Assert.Equal(count, Names.In(Parse(Tricky))[name].Length);

    [Fact]
    public void Sees_through_a_formatting_character() => Assert.Single(Names.In(Parse("class C { int F(int size) => si\u200Dze; }"))["size"]);

    [Fact]
    public void Finds_names_and_pieces_wherever_the_buffer_cuts_the_text()
    {
        const string Code = @"class C : IList { bool F() => size == s\u0069ze; }";
        for (int cut = 0; cut <= Code.Length; cut++)
        {
            int padding = Words.Buffer.Length - cut;
            var root = Parse(new string(' ', padding) + Code);
            Assert.Equal(2, Names.In(root)["size"].Length);
            Assert.Equal([padding + Code.IndexOf("==")], Words.Positions("==", root.SyntaxTree.GetText()));
            Assert.True(Words.Occurs("IList", root.SyntaxTree));
        }
    }

    [Theory]
    [InlineData(-1)]
    [InlineData(0)]
    [InlineData(1)]
    public void Finds_a_name_that_ends_the_text(int beyondBuffer) => Assert.Single(Names.In(Parse("class C : Base".PadLeft(Words.Buffer.Length + beyondBuffer)))["Base"]);

    [Theory]
    [InlineData(256, 0)]
    [InlineData(257, 0)]
    [InlineData(4096, 0)]
    [InlineData(4097, 0)]
    [InlineData(50_000, 0)]
    [InlineData(50_000, 1_000_000)]
    public void Indexes_any_number_of_words_however_they_are_spread(int count, int leadingSpaces)
    {
        var text = SourceText.From(new string(' ', leadingSpaces) + string.Join(" ", Enumerable.Range(0, count).Select(word => (char)('a' + (word % 16)))));
        var index = new WordIndex(text, new(0, text.Length));

        // The next index is filled in the same buffer.
        Assert.Single(new WordIndex(SourceText.From("other"), new(0, 5)).Candidates("other"));
        Assert.Equal(Enumerable.Range(0, count).Where(word => word % 16 == 0).Select(word => leadingSpaces + (2 * word)), index.Candidates("a"));
        Assert.Empty(index.Candidates("other"));
    }

    [Fact]
    public void Keeps_to_its_scope()
    {
        var second = Parse("class C { int F() => a; int G() => a + a; int H() => a; }").DescendantNodes().OfType<MethodDeclarationSyntax>().ElementAt(1);
        Assert.Equal(second.DescendantNodes().OfType<SimpleNameSyntax>(), Names.In(second)["a"]);
    }

    [Fact]
    public void Agrees_with_a_walk_of_the_syntax_across_files()
    {
        List<SyntaxNode> roots = [Parse(Tricky), .. Directory.GetFiles(Path.Combine(Folders.Repository, "src", "Analyzers", "Analysis", "Loops")).Select(file => Parse(File.ReadAllText(file)))];
        var walked = roots.SelectMany(root => root.DescendantNodes().OfType<SimpleNameSyntax>()).ToLookup(name => name.Identifier.ValueText);
        var find = Names.Across([.. roots.Select(Names.In)], walked.Select(group => group.Key));
        Assert.True(walked.Count > 100);
        Assert.All(walked, group => Assert.True(group.ToHashSet().SetEquals(find(group.Key)), group.Key));
    }

    private static SyntaxNode Parse(string source) => CSharpSyntaxTree.ParseText(source).GetRoot();
}
