namespace Headroom.Tests.Semantics;

/// <summary>The site is a sort, which is proven whatever surrounds it, so only the configuration decides.</summary>
public sealed class ConfigurationsTests
{
    [Theory]
    [InlineData("N", "#if A|const int N = 1;|#else|const int N = 2;|#endif")]
    [InlineData("N", "#if !A|const int N = 1;|#elif B|const int N = 2;|#endif")]
    [InlineData("N", "const int N =|#if A|1|#else|2|#endif|;")]
    [InlineData("N", "const int N = M + 1;|#if A|const int M = 1;|#else|const int M = 2;|#endif")]
    [InlineData("(int)E.B", "enum E { A,|#if A|C,|#endif|B }")]
    [InlineData("F.Length", "static int[] F = new int[M];|#if A|const int M = 1;|#else|const int M = 2;|#endif")]
    [InlineData("F.Length", "#if A|[ThreadStatic]|#endif|static int[] F = [];")]
    [InlineData("F.Count", "#if A|static List<int> F = [];|#else|static HashSet<int> F = [];|#endif")]
    [InlineData("G(1)", "static long G(long n) => n;|#if A|static int G(int n) => n;|#endif")]
    [InlineData("G()", "static|#if A|int|#else|long|#endif|G() => 1;")]
    [InlineData("T.N", "class B { public const int N = 1; }|class T : B {|#if A|public new const int N = 2;|#endif|}")]
    [InlineData("new T() == null", "class T {|#if A|public static bool operator ==(T a, T b) => true;|#endif|}")]
    [InlineData("new T()", "#if A|class T { }|#else|struct T { }|#endif")]
    [InlineData("new T()", "class T|#if A|: Exception|#endif|{ }")]
    [InlineData("new T()", "struct T {|#if A|public T() { }|#endif|}")]
    [InlineData("new T()", "class T : List<int> {|#if A|public new void Clear() { }|#endif|}")]
    public async Task A_member_that_differs_needs_review(string value, string members) =>
        Assert.Contains("may differ in another configuration", await MessageAsync($"_ = {value};", members));

    [Theory]
    [InlineData("_ = N;", "const int N = 1;|#if A|const int M = 2;|#endif")]
    [InlineData("_ = N;", "const int N = 1;|class T {|#if A|const int N = 2;|#endif|}")]
    [InlineData("_ = N;", "const int N = 1;|#if false|const int N = 2;|#endif")]
    [InlineData("_ = N;", "#if NET|const int N = 1;|#endif")]
    [InlineData("_ = G(1);", "static int G(int n) => n;|#if A|static int G(int n, int m) => n;|#endif")]
    [InlineData("G();", "static void G() {|#if A|int items = 0;|#endif|}")]
    [InlineData("#if NET|_ = N;|#endif", "#if NET|const int N = 1;|#else|const int N = 2;|#endif")]
    [InlineData("#if NET8_0_OR_GREATER|_ = N;|#endif", "#if NET6_0_OR_GREATER|const int N = 1;|#else|int N;|#endif")]
    [InlineData("#if A|Console.WriteLine();|#endif", "")]
    [InlineData("_ = new T();", "class T : List<int> {|#if A|public T(int n) { }|void Fill() { }|#endif|}")]
    public async Task A_branch_that_cannot_matter_costs_no_fix(string statements, string members) =>
        Assert.DoesNotContain("needs review", await MessageAsync(statements, members));

    [Theory]
    [InlineData("#if A|const int n = 1;|#else|const int n = 2;|#endif|_ = n;", "'n' may differ")]
    [InlineData("int n =|#if A|1;|#else|2;|#endif", "only a part of a statement")]
    [InlineData("#if NET|if (items != null)|#endif", "only a part of a statement")]
    [InlineData("#if A|checked|#endif|{ }", "only a part of a statement")]
    public async Task A_statement_that_differs_needs_review(string statements, string reason) =>
        Assert.Contains(reason, await MessageAsync(statements, ""));

    [Theory]
    [InlineData("#if A|global using W = uint;|#else|global using W = ulong;|#endif")]
    [InlineData("#if A|global using X;|#else|global using Y;|#endif|namespace X { class W; } namespace Y { class W; }")]
    [InlineData("#define B|partial class W;|#if A && B|partial class W : System.Exception;|#endif")]
    public async Task A_type_that_another_file_varies_needs_review(string file) =>
        Assert.Contains("'W' may differ", await MessageAsync("_ = default(W);", "", file));

    [Theory]
    [InlineData("class C :|#if D|A|#else|B|#endif|{ SITE }", true)]
    [InlineData("#if D|class C : A|#else|class C : B|#endif|{ SITE }", true)]
    [InlineData("class C { const int N = 2; class Inner|#if D|: A|#endif|{ SITE } }", true)]
    [InlineData("#if D|namespace X|#else|namespace Y|#endif|{ class C { SITE } }", true)]
    [InlineData("class C : A|#if D|, System.IDisposable|#endif|{ SITE }", false)]
    [InlineData("class C|#if D|: A|#endif|{ const int N = 3; SITE }", false)]
    public async Task A_name_that_a_header_around_it_decides_needs_review(string code, bool isDecided)
    {
        string source = $$"""
            using System.Linq;
            class A { public const int N = 1; }
            class B { public const int N = 2; }
            namespace X { enum N; }
            namespace Y { struct N; }
            {{code.Replace("SITE", "object F(int[] items) => (nameof(N), items.OrderBy(a => a));")}}
            """;
        var findings = await Product.AnalyzeAsync(Workspaces.Load(source.Replace('|', '\n')), "HR1004");
        Assert.Equal(isDecided, Assert.Single(findings).NeedsReview());
    }

    [Theory]
    [InlineData("static|#if A|async Task|#else|void|#endif|F(Items items)", "", "this member's header")]
    [InlineData("#if A|async|#endif|static void F(Items items)", "", "this member's header")]
    [InlineData("static void F(Items items)", "#if A|public object Order() => this;|#endif", "its own 'Order'")]
    public async Task A_header_or_a_receiver_that_differs_needs_review(string header, string members, string reason)
    {
        string source = $"{header} {{ _ = items.OrderBy(a => a); }}|class Items : List<int> {{|{members}|}}";
        var findings = await Product.AnalyzeAsync(Workspaces.Load(source.Replace('|', '\n')), "HR1004");
        Assert.Contains(reason, Assert.Single(findings).GetMessage());
    }

    [Theory]
    [InlineData("using X;", "_ = items.Max();", true)]
    [InlineData("using X;", "_ = from n in items where n > 0 select n;", true)]
    [InlineData("using X;", "_ = new Random();", true)]
    [InlineData("using static X.Sizes;", "_ = PI;", true)]
    [InlineData("using X;", "_ = items.Min() + PI;", false)]
    public async Task A_name_that_a_hidden_using_brings_too_needs_review(string import, string statement, bool isRival)
    {
        string source = $$"""
            using System;
            using System.Linq;
            using static System.Math;
            namespace App
            {
            #if OTHER
                {{import}}
            #endif
                class C { void F(int[] items) { {{statement}} _ = items.OrderBy(a => a); } }
            }
            namespace X
            {
                class Random;
                class Sizes { public const int PI = 3; }
                static class Queries
                {
                    public static int Max(this int[] items) => 0;
                    public static int[] Where(this int[] items, Func<int, bool> test) => items;
                }
            }
            """;
        var findings = await Product.AnalyzeAsync(Workspaces.Load(source), "HR1004");
        Assert.Equal(isRival, Assert.Single(findings).NeedsReview());
    }

    [Fact]
    public async Task A_fix_names_a_type_in_full_if_a_hidden_using_brings_another()
    {
        var solution = Workspaces.Load("""
            using System;
            #if OTHER
            using X;
            #endif
            class C { void F() { var all = new int[99]; for (int i = 0; i < all.Length; i++) all[i] = 1; } }
            namespace X { class Array; }
            """);
        var texts = await (await Product.FixAllAsync(solution, "HR4005")).TextsAsync();
        Assert.Contains("System.Array.Fill", Assert.Single(texts));
    }

    [Theory]
    [InlineData("namespace X { class T {|#if A|const int N = 1;|#endif|} }")]
    [InlineData("namespace X {|#if A|class T;|#endif|}")]
    public async Task A_namesake_in_a_namespace_out_of_scope_costs_no_fix(string file) =>
        Assert.DoesNotContain("review", await MessageAsync("_ = T.N;", "class T { public const int N = 1; }", file));

    [Theory]
    [InlineData("ArgumentNullException.ThrowIfNull(items.OrderBy(a => a));", true)]
    [InlineData("System.Diagnostics.Debug.Assert(items.OrderBy(a => a).Any());", true)]
    [InlineData("ArgumentNullException.ThrowIfNull(items.OrderBy(a => a), \"items\");", false)]
    [InlineData("Console.Write(items.OrderBy(a => a));", false)]
    public async Task Code_whose_text_a_callee_gets_needs_review(string statement, bool isQuoted)
    {
        var solution = Workspaces.Load($"static void F(int[] items) {{ {statement} }}");
        Assert.Equal(isQuoted, Assert.Single(await Product.AnalyzeAsync(solution, "HR1004")).NeedsReview());
    }

    [Theory]
    [InlineData("items.Items", true)]
    [InlineData("items!.Items", false)]
    [InlineData("(items?.Items ?? [])", false)]
    public async Task Code_with_a_nullable_warning_needs_review(string source, bool warns)
    {
        string code = $"record Bag(int[] Items); static object F(Bag? items) => {source}.OrderBy(a => a);";
        var findings = await Product.AnalyzeAsync(Workspaces.Load(new(code) { Nullable = true }), "HR1004");
        Assert.Equal(warns, Assert.Single(findings).NeedsReview());
    }

    [Theory]
    [InlineData("sure", "#if OTHER|sure = null;|#endif", true)]
    [InlineData("Shared", "#if OTHER|Shared = null;|#endif", true)]
    [InlineData("maybe", "#if !OTHER|ArgumentNullException.ThrowIfNull(maybe);|#endif", true)]
    [InlineData("sure", "#if OTHER|ArgumentNullException.ThrowIfNull(sure);|#endif", false)]
    [InlineData("sure", "#if OTHER|maybe = null;|#endif", false)]
    [InlineData("maybe", "ArgumentNullException.ThrowIfNull(maybe);", false)]
    public async Task Code_that_may_have_a_nullable_warning_in_another_build_needs_review(
        string bag, string earlier, bool warns)
    {
        string code = "record Bag(int[] Items); static Bag Shared = new([]); "
            + $"static object F(Bag sure, Bag? maybe)|{{|{earlier}|return {bag}.Items.OrderBy(a => a);|}}";
        var fixture = new Fixture(code.Replace('|', '\n')) { Nullable = true };
        var findings = await Product.AnalyzeAsync(Workspaces.Load(fixture), "HR1004");
        Assert.Equal(warns, Assert.Single(findings).NeedsReview());
    }

    /// <remarks>A <c>|</c> stands for a line break.</remarks>
    private static async Task<string> MessageAsync(string statements, string members, string otherFile = "")
    {
        string source = $"static void M0(int[] items)|{{|{statements}|_ = items.OrderBy(a => a);|}}|{members}";
        var fixture = new Fixture(source.Replace('|', '\n')) { OtherFiles = [otherFile.Replace('|', '\n')] };
        return Assert.Single(await Product.AnalyzeAsync(Workspaces.Load(fixture), "HR1004")).GetMessage();
    }
}
