namespace Headroom.Tests.Hosting;

/// <summary>Every analyzer and fix must get through these. The test project runs under a 2 GB heap.</summary>
public sealed class HugeCodeTests
{
    private const string Scan = "for (int i = 0; i < a.Length; i++)";
    private const string Rows = "for (int i = 0; i < n; i++)";
    private const string Columns = "for (int j = 0; j < n; j++)";

    [Fact]
    public async Task Thousands_of_guards_in_one_method_are_all_fixed()
    {
        string guards = Repeat(2000, i => $"if (d.ContainsKey({i})) sum += d[{i}];\n");
        string text = await FixMethodAsync($"int F(Dictionary<int, int> d)\n{{\nint sum = 0;\n{guards}return sum;\n}}");
        Assert.DoesNotContain("ContainsKey", text);
    }

    /// <param name="frame">A method in which <c>#</c> stands for the terms.</param>
    /// <param name="term">One term, in which <c>@</c> stands for its number.</param>
    [Theory]
    [InlineData("bool F(Dictionary<int, int> d) => d.ContainsKey(0)# && d[0] > 0;", " && d[0] != @")]
    [InlineData("bool F(char c) => c == 0#;", " || c == @")]
    [InlineData("string F(string s) => new StringBuilder().Append(s#).Append('!').ToString();", " + s")]
    [InlineData($"void F(int[] a, int[] b) {{ {Scan} a[i] = b[i]#; }}", " + b[i]")]
    [InlineData($"void F(int[,] g, int n) {{ {Rows} {Columns} g[i, j] = 0#; }}", " + g[i, j]")]
    [InlineData($"void F(int[,] g, int n) {{ {Columns} {Rows} g[i, j] = 0#; }}", " + g[i, j]")]
    [InlineData("int F(int[] a, int n) { for (int i = 0; i < n#; i++) if (a[i] == 0) return i; return -1; }", " + n")]
    [InlineData($"int F(int[] a) {{ int sum = 0; {Scan} sum += a[i]#; return sum; }}", " ^ a[i]")]
    [InlineData($"int F(string a) {{ {Scan} if (a[i] == 0#) return i; return -1; }}", " || a[i] == @")]
    [InlineData("void F(Dictionary<int, int> d, int k) { if (d.ContainsKey(k)) d[k] = d[k]#; else d[k] = 1; }", " + k")]
    [InlineData("string F(Dictionary<int, object> d, int k) => d.ContainsKey(k) ? \"\"# : \"\";", " + d[k]")]
    [InlineData("string F(string s) => s#;", " + s.Substring(1)")]
    [InlineData("Vector128<int> F(Vector128<int> v) => Sse2.IsSupported ? v# : v;", " + Sse2.Add(v, v)")]
    public async Task An_expression_of_3000_terms_survives(string frame, string term)
    {
        string terms = Repeat(3000, i => term.Replace("@", $"{i}"));
        Assert.Contains("public static", await FixMethodAsync(frame.Replace("#", terms)));
    }

    [Theory]
    [InlineData(2, 2, true)]
    [InlineData(1, 100, true)]
    [InlineData(1, 3000, false)]
    [InlineData(6, 40, false)]
    public async Task A_loop_is_left_alone_if_it_is_huge_with_its_temporaries_written_out(
        int temporaries, int terms, bool isVectorised)
    {
        string Sum(int level) => $"int t{level + 1} = t{level}{Repeat(terms - 1, _ => $" + t{level}")};\n";
        string steps = Repeat(temporaries, Sum).Replace("= t0", "= a[i]").Replace("t0", "n");
        string text = await FixMethodAsync($"void F(int[] a, int n) {{ {Scan} {{ {steps} a[i] = t{temporaries}; }} }}");
        Assert.Equal(isVectorised, text.Contains("Vector<int>"));
    }

    [Theory]
    [InlineData(50, true)]
    [InlineData(3000, false)]
    public async Task A_read_that_is_nested_too_deeply_keeps_its_lookup(int terms, bool isFixed)
    {
        string sum = "d[k]" + Repeat(terms, _ => " + d[k]");
        string text = await FixMethodAsync($"int F(Dictionary<int, int> d, int k) => d.ContainsKey(k) ? {sum} : 0;");
        Assert.Equal(isFixed, text.Contains("TryGetValue"));
    }

    [Theory]
    [InlineData("int i;", "for (i = 0; i < a.Length; i++) a[i] = @;", "Fill(")]
    [InlineData("string word = \"a\\\\.b\";", "if (Regex.Replace(s, word, \"@\") == s) a[0]++;", "s.Replace(")]
    public async Task More_sites_than_there_are_passes_may_share_one_local(string local, string site, string call)
    {
        string sites = Repeat(150, i => site.Replace("@", $"{i + 1}") + "\n");
        string start = $"var a = new int[size]; string s = size + \"\";\n{local}";
        string text = await FixMethodAsync($"int[] F(int size)\n{{\n{start}\n{sites}return a;\n}}");
        Assert.Equal(150, text.Split(call).Length - 1);
        Assert.DoesNotContain(local, text);
    }

    [Fact]
    public async Task A_guard_serves_only_the_near_reads_of_a_very_long_condition()
    {
        string guards = Repeat(1500, i => $" && d.ContainsKey({i}) && d[{i}] > 0");
        string text =
            await FixMethodAsync($"int F(Dictionary<int, int> d) => d.Count > 0{guards} ? d[0] + d[1499] : 0;");
        Assert.DoesNotContain("ContainsKey", text);
        Assert.Contains("? d[0] + ", text);
        Assert.DoesNotContain("d[1499]", text);
    }

    [Fact]
    public async Task Loops_nested_60_deep_survive()
    {
        string loops = Repeat(60, i => $"for (int i{i} = 0; i{i} < n; i{i}++)\n{{\n");
        string nest = $"{loops}g[i58, i59] += i0;\n{new string('}', 60)}";
        Assert.Contains("CreateSpan", await FixMethodAsync($"void F(int[,] g, int n)\n{{\n{nest}\n}}"));
    }

    [Fact]
    public async Task Thousands_of_branches_and_a_hard_condition_survive()
    {
        string parity = string.Join(" != ", Enumerable.Range(0, 60).Select(i => $"S{i}"));
        string branches = Repeat(2000, i => $"#if S{i}\nconst int n{i} = {i};\n#endif\n");
        string body = $"{branches}#if ({parity}) && !({parity})\nint hidden;\n#endif\nreturn a.OrderBy(item => item);";
        Assert.Contains("a.Order()", await FixMethodAsync($"object F(int[] a)\n{{\n{body}\n}}"));
    }

    private static string Repeat(int count, Func<int, string> part) =>
        string.Concat(Enumerable.Range(0, count).Select(part));

    private static async Task<string> FixMethodAsync(string method)
    {
        string[] namespaces = ["Runtime.Intrinsics", "Runtime.Intrinsics.X86", "Text.RegularExpressions"];
        var solution = Workspaces.Load(new($"public static {method}")
        {
            OtherFiles = [string.Concat(namespaces.Select(name => $"global using System.{name};"))],
        });
        foreach (string id in (await Product.AnalyzeAsync(solution)).Select(finding => finding.Id).Distinct())
        {
            solution = await Product.FixAllAsync(solution, id);
        }

        var diagnostics = (await solution.Projects.Single().GetCompilationAsync())!.GetDiagnostics();
        Assert.DoesNotContain(diagnostics, found => found.Severity == Microsoft.CodeAnalysis.DiagnosticSeverity.Error);
        return (await solution.TextsAsync())[0];
    }
}
