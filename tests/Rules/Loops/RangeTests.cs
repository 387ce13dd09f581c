using Headroom.Analyzers.Analysis;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Loops;

public sealed class RangeTests
{
    [Theory]
    [InlineData(true, "for (int i = 0; i < a.Length; i++) a[i]++;")]
    [InlineData(true, "for (int i = a.Length - 1; i > 0; i--) a[i - 1]++;")]
    [InlineData(true, "for (int i = 0; i != a.Length; i++) a[i]++;")]
    [InlineData(true, "var t = new int[n + 1]; for (int i = 0; i < n; i++) t[i + 1]++;")]
    [InlineData(true, "int k = Math.Min(n, a.Length); int i = 0; while (i < k) { a[i]++; i++; }")]
    [InlineData(true, "if (n < 0 || m < 0 || n > a.Length - m) return; for (int i = 0; i < n; i++) a[m + i]++;")]
    [InlineData(true, "for (int i = 0; i < a.Length / 2; i++) a[2 * i + 1]++;")]
    [InlineData(true, "if ((uint)n < (uint)a.Length) a[n]++;")]
    [InlineData(true, "var t = new int[256]; t[n & 255]++;")]
    [InlineData(false, "for (int i = 0; i <= a.Length; i++) a[i]++;")]
    [InlineData(false, "for (int i = n; i < a.Length; i++) a[i]++;")]
    [InlineData(false, "for (int i = 1; i != a.Length; i++) a[i]++;")]
    [InlineData(false, "for (int i = 0; i < a.Length; i += 100) a[i]++;")]
    [InlineData(false, "for (int i = 0; i < a.Length; i++) { i += n; a[i]++; }")]
    [InlineData(false, "for (int i = 0; i < a.Length; i++) { a = new int[n]; a[i]++; }")]
    [InlineData(false, "if (n < 0 || m < 0 || n + m > a.Length) return; for (int i = 0; i < n; i++) a[m + i]++;")]
    [InlineData(false, "if (n > a.Length) return; for (int i = 0; i < n - 1; i++) a[i]++;")]
    [InlineData(false, "var t = new int[n]; n++; for (int i = 0; i < n; i++) t[i]++;")]
    [InlineData(false, "int i = 0; void Move() => i = n; while (i < a.Length) { Move(); a[i]++; i++; }")]
    [InlineData(false, "var t = new int[256]; t[n % 256]++;")]
    [InlineData(false, "for (int j = 0; j < g.GetLength(1); j++) if (g.GetLength(0) > 0) g[0, j]++;")]
    public async Task Proves_an_index_only_if_nothing_can_wrap_or_change(bool expected, string statements)
    {
        var document = Workspaces.Load($"public static void F(int[] a, int[,] g, int n, int m) {{ {statements} }}").Projects.Single().Documents.First();
        var access = (await document.GetSyntaxRootAsync())!.DescendantNodes().OfType<ElementAccessExpressionSyntax>().Single();
        Assert.Equal(expected, Element.Of((await document.GetSemanticModelAsync())!.GetOperation(access))!.IsInRange());
    }
}
