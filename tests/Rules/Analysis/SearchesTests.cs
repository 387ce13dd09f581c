using Headroom.Analyzers.Analysis;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Headroom.Tests.Analysis;

public sealed class SearchesTests
{
    [Fact]
    public void Agree_with_the_compilers_walks()
    {
        var tree = CSharpSyntaxTree.ParseText($$"""
            class C
            {
                int F(int[] a, int n)
                {
                    for (int i = 0; i < n; i++) if (a[i] > 0) return a[i]++;
                    int Deep() => {{string.Join(" + ", Enumerable.Repeat("n", 40))}};
                    return Deep();
                }
            }
            """);
        var model = CSharpCompilation.Create("Searched", [tree], [MetadataReference.CreateFromFile(typeof(object).Assembly.Location)]).GetSemanticModel(tree);
        var all = model.GetOperation(tree.GetRoot().DescendantNodes().OfType<MethodDeclarationSyntax>().Single())!.DescendantsAndSelf().ToList();

        Assert.True(all.Count > 100);
        foreach (var (start, kind) in all.SelectMany(start => all.Select(other => other.Kind).Distinct().Select(kind => (start, kind))))
        {
            bool Test(IOperation part) => part.Kind == kind;
            Assert.Same(start.DescendantsAndSelf().FirstOrDefault(Test), start.First(Test));
            Assert.Same(start.Ancestors().FirstOrDefault(Test), start.Nearest(Test));
            Assert.Equal(start.DescendantsAndSelf().Any(Test), start.Has(Test));
            Assert.Equal(start.Descendants().Any(Test), start.HasBelow(Test));
            Assert.Equal(!start.DescendantsAndSelf().Any(Test), start.HasOnly(part => !Test(part)));
        }
    }
}
