using System.Text;
using Headroom.CodeFixes.Editing;
using Headroom.CodeFixes.Engine;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tests.Engine;

public sealed class EncodingTests
{
    private const string Sort = "public static object F(int[] items) => items.OrderBy(a => a);";
    private const string Accented = $"// caf\u00e9\n{Sort}";

    [Theory]
    [InlineData("utf-8", "")]
    [InlineData("latin1", "")]
    [InlineData("us-ascii", "20127")]
    public async Task A_file_that_was_not_decoded_gets_no_fix_and_says_why(string readAs, string codePage)
    {
        var solution = Load(Accented, Encoding.Latin1, Encoding.GetEncoding(readAs), codePage);
        var finding = Assert.Single(await Product.AnalyzeAsync(solution, "HR1004"));
        Assert.Equal(DiagnosticSeverity.Info, finding.Severity);
        Assert.Contains("'File0.cs' is not valid UTF-8", finding.GetMessage());
        Assert.Null(await Product.LightbulbAsync(solution, finding));

        var session = new FixSession(solution);
        Assert.Contains("UTF-8", Assert.Single((await session.ApplyAsync(await session.FindAsync())).Refused).Reason);
    }

    [Theory]
    [InlineData(Accented, "utf-8", "")]
    [InlineData(Accented, "utf-16", "")]
    [InlineData(Accented, "latin1", "28591")]
    [InlineData(Sort, "latin1", "")]
    public async Task A_file_that_can_be_saved_as_it_was_is_fixed(string source, string name, string codePage)
    {
        var encoding = Encoding.GetEncoding(name);
        var result = await new FixSession(Load(source, encoding, encoding, codePage)).ApplyAllAsync(_ => true);
        Assert.Equal(encoding, Assert.Single(result.Edits).After.Encoding);
    }

    [Fact]
    public async Task A_fix_that_would_edit_another_such_file_needs_review()
    {
        var solution = Workspaces.Load(new("""
            using System.Collections;
            public partial class Cache
            {
                private readonly Hashtable _sizes = new Hashtable();
                public void Put(int key, int size) => _sizes[key] = size;
            }
            """)
        { OtherFiles = ["partial class Cache { public bool Has(int key) => _sizes.Contains(key); } // \ufffd"] });
        var finding = Assert.Single(await Product.AnalyzeAsync(solution, "HR1005"));
        Assert.Contains("'File1.cs' is not", finding.GetMessage());
    }

    [Fact]
    public async Task No_fix_writes_a_character_that_the_encoding_lacks()
    {
        var solution = Load(Sort, Encoding.Latin1, Encoding.Latin1, "28591");
        var result = await ScriptedFix.Writing(_ => "'\u2713'").ApplyAsync(solution);
        Assert.Contains("encoding lacks", Assert.Single(result.Refused).Reason);
    }

    [Fact]
    public void A_literal_keeps_escapes_and_plain_characters_as_the_source_has_them()
    {
        var source = SyntaxFactory.ParseExpression("\"\u00e9\\u2713\"");
        Assert.Equal("\"\u00e9\\u2713\\n\"", Literals.Of("\u00e9\u2713\n", source));
        Assert.Equal(@"'\u00E9'", Literals.Of('\u00e9'));
    }

    private static Solution Load(string source, Encoding written, Encoding read, string codePage)
    {
        var fixture = new Fixture(source) { Settings = [$"build_property.CodePage = {codePage}"] };
        var solution = Workspaces.Load(fixture);
        byte[] bytes = written.GetBytes(fixture.Text);
        var text = SourceText.From(bytes, bytes.Length, read);
        return solution.WithDocumentText(solution.Projects.Single().DocumentIds[0], text);
    }
}
