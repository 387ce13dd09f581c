using Headroom.CodeFixes.Editing;
using Headroom.CodeFixes.Engine;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tests.Harness;

/// <summary>Shows a failing test why the engine refused a fix, and the text that the fix would have given.</summary>
internal static class Rejections
{
    public static Task<string> ExplainAsync(Document document, Diagnostic reported) =>
        ExplainAsync(document, reported.Location.SourceSpan, reported.Id);

    public static Task<string> ExplainAsync(Document document, Finding finding, string id) =>
        ExplainAsync(document, finding.Location.SourceSpan, id);

    private static async Task<string> ExplainAsync(Document document, TextSpan span, string id)
    {
        var solution = document.Project.Solution;
        List<Rule> rules = [Rule.All.Single(rule => rule.Id == id)];
        var sites = await new SiteFinder(rules, new EditHistory(solution), default)
            .FindAsync(solution.FileOf(document.Id), new SpanSet(span));
        var site = sites.Single(found => found.Span == span);
        var result = await new FixSession(solution, rules).PreviewAsync(site.Reported);
        if (result.Refused is not [var refusal])
        {
            return $"By itself, the fix gives\n{string.Concat(await result.Solution.TextsAsync())}";
        }

        var patch = site.Reported.HasFix ? new PatchWriter().Write(site, isPlain: false).Patch : null;
        solution = await solution.ChangeAsync(Patch.Merge(patch is null ? [] : [patch]), default);
        return $"The engine refused it, as {refusal.Reason}:\n{string.Concat(await solution.TextsAsync())}";
    }
}
