namespace Headroom.Tests.Hosting;

/// <summary>Every analyzer and fix must get through these. The test project runs under a 2 GB heap.</summary>
public sealed class HugeCodeTests
{
    [Fact]
    public async Task Thousands_of_guards_in_one_method_are_all_fixed()
    {
        string guards = Repeat(2000, i => $"    if (d.ContainsKey({i})) sum += d[{i}];\n");
        string text = await FixEverythingAsync($"public static int F(Dictionary<int, int> d)\n{{\n    int sum = 0;\n{guards}    return sum;\n}}");
        Assert.DoesNotContain("ContainsKey", text);
    }

    [Theory]
    [InlineData("public static bool F(Dictionary<int, int> d) => d.ContainsKey(0)# && d[0] > 0;", " && d[0] != @")]
    [InlineData("public static bool F(char c) => c == 0#;", " || c == @")]
    [InlineData("public static string F(string s) => new StringBuilder().Append(s#).Append('!').ToString();", " + s")]
    [InlineData("public static void F(int[] a, int[] b) { for (int i = 0; i < a.Length; i++) a[i] = b[i]#; }", " + b[i]")]
    [InlineData("public static void F(int[,] g, int n) { for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) g[i, j] = 0#; }", " + g[i, j]")]
    [InlineData("public static int F(int[] a, int n) { for (int i = 0; i < n#; i++) if (a[i] == 0) return i; return -1; }", " + n")]
    [InlineData("public static int F(int[] a) { int sum = 0; for (int i = 0; i < a.Length; i++) sum += a[i]#; return sum; }", " ^ a[i]")]
    [InlineData("public static int F(string s) { for (int i = 0; i < s.Length; i++) if (s[i] == 0#) return i; return -1; }", " || s[i] == @")]
    [InlineData("public static void F(int[,] g, int n) { for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) g[i, j] = 0#; }", " + g[i, j]")]
    [InlineData("public static void F(Dictionary<int, int> d, int k) { if (d.ContainsKey(k)) d[k] = d[k]#; else d[k] = 1; }", " + k")]
    [InlineData("public static string F(Dictionary<int, object> d, int k) => d.ContainsKey(k) ? \"\"# : \"\";", " + d[k]")]
    [InlineData("public static string F(string s) => s#;", " + s.Substring(1)")]
    [InlineData("using System.Runtime.Intrinsics; using System.Runtime.Intrinsics.X86; public static class C { public static Vector128<int> F(Vector128<int> v) => Sse2.IsSupported ? v# : v; }", " + Sse2.Add(v, v)")]
    public async Task An_expression_of_3000_terms_survives(string frame, string term) =>
        Assert.Contains("public static", await FixEverythingAsync(frame.Replace("#", Repeat(3000, i => term.Replace("@", $"{i}")))));

    [Theory]
    [InlineData(2, 2, true)]
    [InlineData(1, 100, true)]
    [InlineData(1, 3000, false)]
    [InlineData(6, 40, false)]
    public async Task A_round_is_left_alone_if_it_is_huge_with_its_temporaries_written_out(int temporaries, int terms, bool isVectorised)
    {
        string steps = Repeat(temporaries, level => $"int t{level + 1} = t{level}{Repeat(terms - 1, _ => $" + t{level}")};\n".Replace("t0", "n"));
        string text = await FixEverythingAsync($"public static void F(int[] a, int n) {{ for (int i = 0; i < a.Length; i++) {{ {steps.Replace("= n", "= a[i]")} a[i] = t{temporaries}; }} }}");
        Assert.Equal(isVectorised, text.Contains("Vector<int>"));
    }

    [Theory]
    [InlineData(50, true)]
    [InlineData(3000, false)]
    public async Task A_read_that_is_nested_too_deeply_keeps_its_lookup(int terms, bool isFixed)
    {
        string text = await FixEverythingAsync($"public static int F(Dictionary<int, int> d, int k) => d.ContainsKey(k) ? d[k]{Repeat(terms, _ => " + d[k]")} : 0;");
        Assert.Equal(isFixed, text.Contains("TryGetValue"));
    }

    [Theory]
    [InlineData("int i;", "for (i = 0; i < a.Length; i++) a[i] = @;", "Fill(")]
    [InlineData("string word = \"a\\\\.b\";", "if (System.Text.RegularExpressions.Regex.Replace(s, word, \"@\") == s) a[0]++;", "s.Replace(")]
    public async Task More_sites_than_there_are_rounds_may_share_one_local(string local, string site, string call)
    {
        string text = await FixEverythingAsync($"public static void F(int[] a, string s)\n{{\n    {local}\n{Repeat(150, i => $"    {site.Replace("@", $"{i + 1}")}\n")}}}");
        Assert.Equal(150, text.Split(call).Length - 1);
        Assert.DoesNotContain(local, text);
    }

    [Fact]
    public async Task A_guard_serves_only_the_near_reads_of_a_very_long_condition()
    {
        string text = await FixEverythingAsync($"public static int F(Dictionary<int, int> d) => d.Count > 0{Repeat(1500, i => $" && d.ContainsKey({i}) && d[{i}] > 0")} ? d[0] + d[1499] : 0;");
        Assert.DoesNotContain("ContainsKey", text);
        Assert.Contains("? d[0] + ", text);
        Assert.DoesNotContain("d[1499]", text);
    }

    [Fact]
    public async Task Loops_nested_60_deep_survive()
    {
        string loops = Repeat(60, i => $"for (int i{i} = 0; i{i} < n; i{i}++)\n{{\n");
        Assert.Contains("CreateSpan", await FixEverythingAsync($"public static void F(int[,] g, int n)\n{{\n{loops}g[i58, i59] += i0;\n{new string('}', 60)}\n}}"));
    }

    private static string Repeat(int count, Func<int, string> part) => string.Concat(Enumerable.Range(0, count).Select(part));

    private static async Task<string> FixEverythingAsync(Fixture fixture)
    {
        var solution = Workspaces.Load(fixture);
        foreach (string id in (await Product.AnalyzeAsync(solution)).Select(finding => finding.Id).Distinct())
        {
            solution = await Product.FixAllAsync(solution, id);
        }

        Assert.DoesNotContain((await solution.Projects.Single().GetCompilationAsync())!.GetDiagnostics(), found => found.Severity == Microsoft.CodeAnalysis.DiagnosticSeverity.Error);
        return (await solution.TextsAsync())[0];
    }
}
