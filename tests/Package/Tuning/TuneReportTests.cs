using Headroom.CodeFixes.Engine;
using Headroom.Tool.Profiling;
using Headroom.Tool.Reports;
using Headroom.Tool.Trials;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Package.Tests.Tuning;

public sealed class TuneReportTests(Feed feed) : IClassFixture<Feed>
{
    private const string Hostile = "</pre><img src=x> `a|b` [x](y)\n--- a/evil\u001b[31m";

    [Fact]
    public void The_users_text_stays_text_and_patches_of_one_file_follow_each_other()
    {
        var folder = feed.Folder();
        string[] versions = ["one\n", "one\n</pre><img src=x>\n", "two\n</pre><img src=x>\n"];
        folder.Write("A.cs", versions[0]);
        var member = new Member("App", "M:A", Hostile, folder["A.cs"], 1, new(50, 0, 0));
        var fix = new Candidate(new() { Path = member.Path, Message = Hostile }, member, FixKind.Review);
        var paying = versions.Zip(versions[1..], (before, after) => new Trial([fix], Outcome.Kept)
        {
            TimeGain = new(1.5, 1.4, 1.6),
            Edits = [new FileEdit(null!, member.Path, SourceText.From(before), SourceText.From(after))],
        });
        var fault = new Trial([fix with { Kind = FixKind.Proven }], Outcome.Fault) { Reason = Hostile };
        var report = new TuneReport(new(folder.Folder, Hostile) { Trials = [.. paying, fault], HotBefore = [member] });

        Assert.DoesNotMatch("<img|\u001b", new TunePage(report).ToString());
        Assert.Contains("a fault of Headroom's", report.ToMarkdown());
        Assert.DoesNotMatch(@"(?m)^--- a|\u001b|^\|.*a\|b", report.ToMarkdown());
        File.WriteAllBytes(folder["review.patch"], report.ReviewPatch);
        folder.Git("apply", "review.patch");
        Assert.Equal(versions[^1], folder.Read("A.cs"));
    }

    [Theory]
    [InlineData("a\nb\nc\n", "a\nx\nc\n", "a\n#if NEW\nx\n#else\nb\n#endif\nc\n")]
    [InlineData("a\r\n", "x\r\na\r\n", "#if NEW\r\nx\r\n#endif\r\na\r\n")]
    [InlineData("a\nb", "a\n", "a\n#if !NEW\nb\n#endif\n")]
    [InlineData("a\nb\nc\n", "x\nb\ny\n", "#if NEW\nx\nb\ny\n#else\na\nb\nc\n#endif\n")]
    public void An_old_target_keeps_its_lines_under_else(string before, string after, string merged) =>
        Assert.Equal(merged, ConditionalEdits.Merge(SourceText.From(before), SourceText.From(after), "NEW"));
}
