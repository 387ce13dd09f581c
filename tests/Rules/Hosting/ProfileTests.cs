using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Hosting;

public sealed class ProfileTests
{
    private const string Source = """
        public static bool Hot(char c) => (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        public static bool Cold(char c) => (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        public static int ColdWarning(Dictionary<int, int> d) => d.ContainsKey(1) ? d[1] : 0;
        public static int Review(Dictionary<int, int> d, Func<int> f) => d.ContainsKey(1) ? f() + d[1] : 0;
        public static int CanLose(string text, int at)
        {
            while (at < text.Length && (text[at] == ' ' || text[at] == '\t')) at++;
            return at;
        }
        """;

    /// <summary>Users have files of this format checked in, so this text never changes.</summary>
    private const string FormatVersion1 = """
        headroom profile 1
        covers App-1a2b3c Fixture
        covers App-1a2b3c Other assembly
        covers App-4d5e6f Fixture
        hot M:Fixture.Cold(System.Char) 90.0 0.0 0.0 App-1a2b3c Other assembly
        hot M:Fixture.Hot(System.Char) 12.4 40.0 0.0 App-4d5e6f Fixture
        hot M:Fixture.Hot(System.Char) 2.0 0.0 0.0 App-1a2b3c Fixture
        lost M:Fixture.Gone HR4003 Fixture
        used M:Fixture.CanLose(System.String,System.Int32) 0.0 0.0 100.0 App-1a2b3c Fixture

        """;

    private const string Unprofiled = "HR3002 Info, HR3002 Info, HR1001 Warning, HR1001 Info, HR4003 Info";

    [Fact]
    public void A_stored_profile_of_format_1_opens_whole()
    {
        var profile = ProfileFile.Parse(FormatVersion1.ReplaceLineEndings("\r\n"))!;
        var entry = new HotEntry("App-4d5e6f", "Fixture", "M:Fixture.Hot(System.Char)", new(12.4, 40, 0), false);
        Assert.Equal(entry, profile.Hot[1]);
        Assert.Equal(FormatVersion1, profile.ToString());
    }

    [Theory]
    [InlineData("", "HR3002 Warning, HR3002 Hidden, HR1001 Warning, HR1001 Hidden, HR4003 Info")]
    [InlineData("quiet", "HR3002 Info, HR3002 Hidden, HR1001 Hidden, HR1001 Hidden, HR4003 Info")]
    [InlineData("all", "HR3002 Warning, HR3002 Warning, HR1001 Warning, HR1001 Info, HR4003 Warning")]
    public async Task Hot_fixes_that_cannot_lose_warn_and_cold_suggestions_hide(string mode, string expected) =>
        Assert.Equal(expected, Describe(await AnalyzeAsync(FormatVersion1, mode)));

    [Fact]
    public async Task A_hot_finding_says_its_largest_share()
    {
        var findings = await AnalyzeAsync(FormatVersion1);
        Assert.EndsWith(" [hot: about 12% of time and 40% of allocation]", findings[0].GetMessage());
        Assert.EndsWith(" [hot: used by code with about 100% of exceptions]", findings[^1].GetMessage());
    }

    [Fact]
    public async Task A_fix_that_was_measured_to_lose_is_hidden()
    {
        string profile = $"{FormatVersion1}lost M:Fixture.CanLose(System.String,System.Int32) HR4003 Fixture\n";
        Assert.EndsWith("HR4003 Hidden", Describe(await AnalyzeAsync(profile)));
    }

    [Fact]
    public async Task A_profile_of_other_projects_changes_nothing() =>
        Assert.Equal(Unprofiled, Describe(await AnalyzeAsync(FormatVersion1.Replace(" Fixture\n", " Third\n"))));

    [Theory]
    [InlineData("headroom profile 1", "headroom profile 2", "a newer Headroom wrote it")]
    [InlineData("headroom profile 1", "headroom profile 99999999999", "it is damaged")]
    [InlineData("lost M", "<<<<<<< HEAD\nlost M", "it is damaged")]
    [InlineData("12.4", "NaN", "it is damaged")]
    [InlineData(FormatVersion1, "", "it is damaged")]
    [InlineData("Fixture.Hot(", "Fixture.Renamed(", "most of its hot members no longer exist")]
    public async Task An_unusable_profile_gets_one_message_and_is_ignored(string old, string text, string reason)
    {
        var findings = await AnalyzeAsync(FormatVersion1.Replace(old, text));
        Assert.Contains($"is ignored, as {reason}", findings.Single(found => found.Id == "HR0001").GetMessage());
        Assert.Equal(Unprofiled, Describe(findings.Where(found => found.Id != "HR0001")));
    }

    [Fact]
    public void Every_kind_of_member_is_found_by_its_id()
    {
        var model = Snippet.Model("""
            int one = 1;
            namespace Shop
            {
                class Cart<T> : System.IDisposable
                {
                    int a = 1, b = 1;
                    Cart(int[,] grid, ref (int, T)? pair) => _ = 1;
                    int this[T key] { get => 1; }
                    void System.IDisposable.Dispose() => _ = 1;
                    struct Line { public static implicit operator int(Line line) => 1; }
                }
            }
            """);
        var ones = model.SyntaxTree.GetRoot().DescendantTokens().Where(token => token.Text == "1");
        string[] ids = [.. ones.Select(token => model.MemberAt(token.SpanStart).MemberId()).Distinct()];
        Assert.Equal(7, ids.Length);
        Assert.Equal(ids.ToHashSet(), MemberIds.Declared(model.Compilation, [.. ids, "M:Shop.Cart`1.Gone"]));
    }

    private static string Describe(IEnumerable<Diagnostic> findings) =>
        string.Join(", ", findings.Select(finding => $"{finding.Id} {finding.Severity}"));

    private static async Task<List<Diagnostic>> AnalyzeAsync(string profile, string mode = "")
    {
        var project = Workspaces.Load(new(Source) { Settings = [$"build_property.HeadroomMode = {mode}"] }).Projects;
        var file = project.Single().AddAdditionalDocument(ProfileFile.Name, profile, filePath: ProfileFile.Name);
        var findings = await Product.AnalyzeAsync(file.Project.Solution);
        return [.. findings.OrderBy(finding => finding.Location.SourceSpan.Start)];
    }
}
