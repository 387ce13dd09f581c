using Headroom.Analyzers.Analysis;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Analysis;

public sealed class StateMachinesTests
{
    [Theory]
    [InlineData(false, "Mark();")]
    [InlineData(true, "Mark(); await Task.Yield();")]
    [InlineData(false, "Mark(); async Task Later() => await Task.Yield();")]
    [InlineData(true, "class C { async void F() { Mark(); } }")]
    [InlineData(false, "class C { async void F() { System.Action run = () => Mark(); } }")]
    [InlineData(true, "class C { System.Action run = async () => Mark(); }")]
    [InlineData(false, "class C { int size = Mark(); }")]
    [InlineData(true, "class C { IEnumerable<int> F() { Mark(); yield break; } }")]
    [InlineData(true, "class C { IEnumerator<int> P { get { yield return Mark(); } } }")]
    [InlineData(true, "class C { void F() { IEnumerable<int> Inner() { Mark(); yield return 1; } } }")]
    [InlineData(false, "class C { IEnumerable<int> F() { Mark(); return Inner(); IEnumerable<int> Inner() { yield return 1; } } }")]
    [InlineData(false, "class C { IEnumerable<int> F() { yield return 1; IEnumerable<int> Inner() => new int[Mark()]; } }")]
    public void Only_the_nearest_function_counts(bool expected, string code)
    {
        var tree = CSharpSyntaxTree.ParseText($$"""
            using System.Collections.Generic;
            using System.Threading.Tasks;
            using static Marks;
            {{code}}
            static class Marks { public static int Mark() => 0; }
            """);
        var model = CSharpCompilation.Create("Suspended", [tree], [MetadataReference.CreateFromFile(typeof(object).Assembly.Location)]).GetSemanticModel(tree);
        var mark = tree.GetRoot().DescendantNodes().OfType<InvocationExpressionSyntax>().Single(call => call.ToString() == "Mark()");

        Assert.Equal(expected, model.GetOperation(mark)!.IsInStateMachine());
    }
}
