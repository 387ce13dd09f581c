using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Semantics;

public sealed class OwnerTests
{
    [Fact]
    public void Agrees_with_the_compiler_in_every_kind_of_member()
    {
        var model = Snippet.Model("""
            using System;
            using System.Linq;

            Console.Write(C.Mark());

            class B(int size) { public int Size => size; int Shared() => size + C.Mark(); }

            partial class C : B
            {
                static readonly int A = Mark(), Z = Mark();
                C() : base(Mark()) { Mark(); }
                static C() => Mark();
                ~C() { Mark(); }
                int Auto { get; } = Mark();
                int Arrow => Mark();
                int Both { get => Mark(); set { Mark(); } }
                int this[int i] => Mark();
                event Action Done { add => Mark(); remove { Mark(); } }
                public static int operator -(C c) => Mark();
                public static int Mark() => 0;
                partial void Part();
                partial void Part() { Mark(); }
                object Query(int[] items) => from item in items where item > Mark() select item;
                int Own(int n) => Mark() + n;
                int Shadowed(int n) => Mark() + new[] { 1 }.Sum(item => item + n);
                void Nest()
                {
                    int Local() => Mark();
                    Func<int> lambda = () => Mark() + Local();
                    Action block = delegate { int inner = Mark(); for (int i = Mark(); i < inner; i++) Mark(); };
                }
            }
            """);
        var marks = model.SyntaxTree.GetRoot().DescendantNodes().OfType<InvocationExpressionSyntax>()
            .Where(call => call.ToString().EndsWith("Mark()"))
            .ToList();

        Assert.Equal(25, marks.Count);
        Assert.All(marks, mark => Assert.Equal(
            model.GetEnclosingSymbol(mark.SpanStart),
            model.GetOperation(mark)!.Owner(),
            SymbolEqualityComparer.Default));
    }
}
