namespace Headroom.Tests.Hosting;

/// <summary>Shows that the comparison behind every rule test can fail.</summary>
public sealed class HarnessTests
{
    [Theory]
    [InlineData("int F(int[] a) => a.Length;", "int F(int[] a) => a.AsSpan().Length;")]
    [InlineData("string F(double x) => x.ToString();", "string F(double x) => FormattableString.Invariant($\"{x}\");")]
    [InlineData("void F(int[] a, int n) { for (int i = 0; i < n; i++) a[i] = 7; }", "void F(int[] a, int n) { if (n > 0) Array.Fill(a, 7, 0, n); }")]
    [InlineData("int F(int[] a, int[] b) { a[0] = 5; return b[0]; }", "int F(int[] a, int[] b) { _ = a[0]; int x = b?.Length > 0 ? b[0] : 0; a[0] = 5; _ = b[0]; return x; }")]
    [InlineData("int F(int[,] g) => g.GetLength(1);", "int F(int[,] g) => g.GetUpperBound(1) + 1;")]
    public Task A_change_of_behaviour_is_caught(string before, string after)
    {
        Fixture fixture = $"public static {before}";
        var solution = Workspaces.Load(fixture);
        var changed = solution.WithDocumentText(solution.Projects.Single().DocumentIds[0], Microsoft.CodeAnalysis.Text.SourceText.From(new Fixture($"public static {after}").Text));
        return Assert.ThrowsAsync<Xunit.Sdk.FailException>(() => Behaviour.AssertSameAsync(fixture, solution, changed));
    }
}
