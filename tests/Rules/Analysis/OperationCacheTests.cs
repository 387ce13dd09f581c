using System.Runtime.CompilerServices;
using Headroom.Analyzers.Analysis;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Headroom.Tests.Analysis;

public sealed class OperationCacheTests
{
    [Theory]
    [InlineData(1, false)]
    [InlineData(200, true)]
    public void Only_a_long_member_keeps_its_analysis_through_a_collection(int loops, bool isKept)
    {
        var member = Member(loops);
        var body = Analyse(member);

        GC.Collect();

        Assert.Equal(isKept, body.IsAlive);
        Assert.Equal(loops, Body.Of(member).References(member.Descendants().OfType<IParameterReferenceOperation>().First().Parameter).Count);
    }

    [Fact]
    public void A_loop_that_is_held_stays_the_same_object()
    {
        var operation = Member(loops: 1).Descendants().OfType<ILoopOperation>().Single();
        var loop = Loop.Of(operation);

        GC.Collect();

        Assert.NotNull(loop);
        Assert.Same(loop, Loop.Of(operation));
    }

    [Fact]
    public void The_first_value_wins()
    {
        var (cache, member) = (new OperationCache<string>(), Member(loops: 1));

        Assert.Null(cache.Find(member));
        Assert.Equal("first", cache.Add(member, "first"));
        Assert.Equal("first", cache.Add(member, "second"));
        Assert.Equal("first", cache.Find(member));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference Analyse(IOperation member) => new(Body.Of(member));

    private static IOperation Member(int loops)
    {
        var tree = CSharpSyntaxTree.ParseText($"class C {{ void F(int n) {{ {string.Concat(Enumerable.Repeat("for (int i = 0; i < n; i++) { } ", loops))} }} }}");
        var model = CSharpCompilation.Create("Cached", [tree], [MetadataReference.CreateFromFile(typeof(object).Assembly.Location)]).GetSemanticModel(tree);
        return model.GetOperation(tree.GetRoot().DescendantNodes().OfType<MethodDeclarationSyntax>().Single())!;
    }
}
