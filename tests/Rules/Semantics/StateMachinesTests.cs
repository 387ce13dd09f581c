using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Semantics;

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
    [InlineData(false, "class C { IEnumerable F() { Mark(); return G(); IEnumerable G() { yield return 1; } } }")]
    [InlineData(false, "class C { IEnumerable F() { yield return 1; IEnumerable G() => new int[Mark()]; } }")]
    public void Only_the_nearest_function_counts(bool expected, string code)
    {
        var model = Snippet.Model($$"""
            using System.Collections;
            using System.Collections.Generic;
            using System.Threading.Tasks;
            using static Marks;
            {{code}}
            static class Marks { public static int Mark() => 0; }
            """);
        var mark = model.SyntaxTree.GetRoot().DescendantNodes().OfType<InvocationExpressionSyntax>()
            .Single(call => call.ToString() == "Mark()");

        Assert.Equal(expected, model.GetOperation(mark)!.IsInStateMachine());
    }
}
