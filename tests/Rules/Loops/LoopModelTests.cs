using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Loops;

public sealed class LoopModelTests
{
    [Theory]
    [InlineData("i:1", "for (int i = 0; i < n; i++) a[i] = 0;")]
    [InlineData("n:-1 p:1", "while (n-- > 0) a[p++] = 0;")]
    [InlineData("position:2 i:-1", "for (int i = n; i > 0; i = i - 1) position += 2;")]
    [InlineData("p:1", "while (p < n) { if (a[p] == 0) { p++; continue; } return; }")]
    [InlineData("p:1", "while (p < n) { if (a[p] == 0) { p = n; break; } else p = 1 + p; }")]
    [InlineData("", "while (p < n) { if (a[p] == 0) continue; p++; }")]
    [InlineData("", "while (p < n) { if (a[p] == 0) p++; }")]
    [InlineData("", "while (p < n) { p++; p++; }")]
    [InlineData("", "while (p < n) { again: p++; if (a[p] == 0) goto again; }")]
    [InlineData("", "while (p < n) { System.Diagnostics.Debug.Assert(p++ > 0); }")]
    public async Task Finds_the_variables_that_move_once_in_every_full_iteration(string expected, string source)
    {
        var loop = await LoopAsync(source);
        var found = loop.InductionVariables.Select(variable => $"{variable.Reference.Syntax}:{variable.Step}");
        Assert.Equal(expected, string.Join(" ", found));
    }

    [Theory]
    [InlineData(10L, "for (int i = 0; i < 10; i++) a[i] = 0;")]
    [InlineData(4L, "for (int i = 9; 0 <= i; i -= 3) a[i] = 0;")]
    [InlineData(3L, "for (int i = n; i != n + 3; i++) a[i] = 0;")]
    [InlineData(0L, "p = 9; while (p < 3) p++;")]
    [InlineData(null, "for (int i = 9; i != 3; i++) a[i] = 0;")]
    [InlineData(null, "for (int i = 0; i < 10; i++) { if (a[i] == 0) { i = 0; break; } }")]
    [InlineData(null, "p = 0; while (p < 10) { p++; a[p] = 0; }")]
    public async Task Counts_the_iterations_of_the_usual_form(long? expected, string source) =>
        Assert.Equal(expected, (await LoopAsync(source)).ConstantTripCount);

    [Theory]
    [InlineData(1L, 2L, "for (int i = 0; i < n; i++) a[2 * i + 1] = 0;")]
    [InlineData(8L, -1L, "for (int i = 0; i < n; i++) { int k = 9 - i; a[k - 1] = 0; }")]
    [InlineData(5L, 1L, "p = 5; while (n-- > 0) a[p++] = 0;")]
    [InlineData(7L, 2L, "p = 5; while (n-- > 0) { p += 2; a[p] = 0; }")]
    [InlineData(null, null, "for (int i = 0; i < n; i++) a[i * n] = 0;")]
    [InlineData(null, null, "while (n-- > 0) a[position++] = 0;")]
    public async Task Tells_how_an_index_moves(long? first, long? stride, string source)
    {
        var loop = await LoopAsync(source);
        var pattern = loop.PatternOf(loop.Elements.Single().LastIndex);
        Assert.Equal((first, stride), (pattern?.First.Value, pattern?.Stride));
    }

    private static async Task<Loop> LoopAsync(string statements)
    {
        var model = await Models.OfAsync($$"""
            private static int position;

            public static void F(int[] a, int n, int p) { {{statements}} }
            """);
        var loop = model.SyntaxTree.GetRoot().DescendantNodes()
            .First(node => node is ForStatementSyntax or WhileStatementSyntax);
        return Loop.Of(model.GetOperation(loop))!;
    }
}
