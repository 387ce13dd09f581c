namespace Headroom.Tests.Hosting;

/// <summary>Shows that the comparison behind every rule test can fail.</summary>
public sealed class HarnessTests
{
    [Theory]
    [InlineData("int F(int[] a) => a.Length;", "int F(int[] a) => a.AsSpan().Length;")]
    [InlineData("int F(int[] a) => a.Length;", "int F(int[] a) => a.Count();")]
    [InlineData("char F(string s, int i) => s[i];", "char F(string s, int i) => s.Substring(i, 1)[0];")]
    [InlineData("string F(double x) => x.ToString();", "string F(double x) => FormattableString.Invariant($\"{x}\");")]
    [InlineData("int F(Func<int, int> next) => next(0);", "int F(Func<int, int> next) => -next(0);")]
    [InlineData("int F(int[,] g) => g.GetLength(1);", "int F(int[,] g) => g.GetUpperBound(1) + 1;")]
    [InlineData(
        "void F(int[] a, int n) { for (int i = 0; i < n; i++) a[i] = 7; }",
        "void F(int[] a, int n) { if (n > a.Length) _ = a[n]; for (int i = 0; i < n; i++) a[i] = 7; }")]
    [InlineData(
        "int F(int[] a, int[] b) { a[0] = 5; return b[0]; }",
        "int F(int[] a, int[] b) { _ = a[0]; int x = b?.Length > 0 ? b[0] : 0; a[0] = 5; _ = b[0]; return x; }")]
    public Task A_change_of_behaviour_is_caught(string before, string after) =>
        Assert.ThrowsAsync<Xunit.Sdk.FailException>(() => CompareAsync(before, after));

    [Theory]
    [InlineData("int One() => 1; static int F() => 2;")]
    [InlineData("int One() => 1; public static int F() => throw new Exception(2 + \"\");")]
    public async Task A_method_that_misses_the_change_is_no_test_of_it(string code)
    {
        var failure = await Record.ExceptionAsync(() => CompareAsync(code, code.Replace("2", "3")));
        Assert.Contains("so it was not compared", failure?.Message);
    }

    [Theory]
    [InlineData("while (true) { }")]
    [InlineData("again: goto again;")]
    [InlineData("for (int i = 0; i < 100; i++) GC.KeepAlive(new byte[1 << 20]);")]
    public async Task A_generated_call_that_runs_or_allocates_without_end_is_cut_short(string body)
    {
        var fixture = new Fixture($"public static void Ends() {{ }} public static void F() {{ {body} }}")
        {
            MayNotEnd = true,
        };
        var runs = await Runner.RunAsync(fixture, Workspaces.Load(fixture).Projects.Single());
        Assert.Equal(["Ends", "Ends"], runs.Select(run => run.Method));
    }

    private static Task CompareAsync(string before, string after)
    {
        Fixture fixture = $"public static {before}";
        var solution = Workspaces.Load(fixture);
        var text = Microsoft.CodeAnalysis.Text.SourceText.From(new Fixture($"public static {after}").Text);
        var changed = solution.WithDocumentText(solution.Projects.Single().DocumentIds[0], text);
        return Behaviour.AssertSameAsync(fixture, solution, changed);
    }
}
