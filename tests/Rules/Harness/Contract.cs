using System.Text.RegularExpressions;
using Headroom.Analyzers.Hosting;
using Headroom.CodeFixes.Editing;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Harness;

public sealed record Outcome(Solution Before, List<Diagnostic> Findings, Solution After, string Text, bool IsRewritten);

/// <summary>What must hold of every fixture, whatever its own test expects.</summary>
public static partial class Contract
{
    /// <param name="thorough">False leaves out the checks of lightbulbs, layout and broken code, for tests that generate many fixtures.</param>
    public static async Task<Outcome> CheckAsync(string id, Fixture fixture, bool thorough = true)
    {
        var before = Workspaces.Load(fixture);
        var known = await CompilerDiagnosticsAsync(before);
        Assert.True(known.All(d => d.Severity != DiagnosticSeverity.Error), $"The fixture does not compile:\n{string.Join("\n", known)}\n{fixture.Text}");

        var findings = await Product.AnalyzeAsync(before, id);
        var after = findings.Count == 0 ? before : await Product.FixAllAsync(before, id);
        string[] original = await before.TextsAsync(), texts = await after.TextsAsync();
        var outcome = new Outcome(before, findings, after, string.Concat(texts), !texts.SequenceEqual(original));
        if (findings.Count > 0)
        {
            await LeavesNothingProvenAsync(id, outcome);
        }

        if (outcome.IsRewritten)
        {
            await CompilesAndKeepsCommentsAsync(before, known, after);
            await Behaviour.AssertSameAsync(fixture, before, after);
        }

        if (thorough)
        {
            await WorksInAnEditorAsync(id, outcome, known);
            await FollowsLayoutAsync(id, fixture, outcome, texts);
            await BrokenCode.CheckAsync(fixture);
        }

        return outcome;
    }

    private static async Task LeavesNothingProvenAsync(string id, Outcome outcome)
    {
        var analyzer = Product.Analyzers.OfType<RuleAnalyzer>().Single(candidate => candidate.Rule.Id == id);
        foreach (var reported in outcome.IsRewritten ? await Product.AnalyzeAsync(outcome.After, id) : outcome.Findings)
        {
            var document = outcome.After.GetDocument(reported.Location.SourceTree) ?? outcome.Before.GetDocument(reported.Location.SourceTree)!;
            var model = (await document.GetSemanticModelAsync())!;
            var context = new RuleContext(ProjectContext.For(model.Compilation, document.Project.AnalyzerOptions), default);
            var finding = analyzer.FindAll(model, reported.Location.SourceSpan.OverlapsWith, context).Single(found => found.Location.SourceSpan == reported.Location.SourceSpan);
            if (finding.IsProven)
            {
                Assert.Fail($"Fix All left {reported}\nin\n{outcome.Text}\n{await Rejections.ExplainAsync(document, finding, id)}");
            }

            Assert.NotNull(finding.Doubt);
        }
    }

    private static async Task CompilesAndKeepsCommentsAsync(Solution before, List<Diagnostic> known, Solution after)
    {
        string text = string.Concat(await after.TextsAsync());
        var added = (await CompilerDiagnosticsAsync(after)).GroupBy(d => d.Id).Where(same => same.Count() > known.Count(d => d.Id == same.Key)).SelectMany(same => same).ToList();
        Assert.True(added.Count == 0, $"The fix added\n{string.Join("\n", added)}\nin\n{text}");

        var kept = await CommentsAsync(after);
        Assert.All(await CommentsAsync(before), comment => Assert.True(kept.Remove(comment), $"The fix lost {comment} in\n{text}"));
    }

    private static async Task WorksInAnEditorAsync(string id, Outcome outcome, List<Diagnostic> known)
    {
        var live = await Product.AnalyzeAsync(outcome.Before, id, byDocument: true);
        Assert.Equal(outcome.Findings.Select(finding => finding.ToString()), live.Select(finding => finding.ToString()));
        foreach (var finding in live.DistinctBy(finding => finding.NeedsReview()))
        {
            if (await Product.LightbulbAsync(outcome.Before, finding) is { } action)
            {
                var changed = await action.ApplyAsync(outcome.Before);
                if (!changed.GetChanges(outcome.Before).GetProjectChanges().Any())
                {
                    Assert.Fail($"The lightbulb of {finding} does nothing.\n{await Rejections.ExplainAsync(outcome.Before.GetDocument(finding.Location.SourceTree)!, finding)}");
                }

                Assert.True(!finding.NeedsReview() || action.Title.EndsWith("(needs review)"), action.Title);
                await CompilesAndKeepsCommentsAsync(outcome.Before, known, changed);
            }
        }
    }

    /// <summary>The same code with tabs and CRLF must give the same fix with tabs and CRLF.</summary>
    private static async Task FollowsLayoutAsync(string id, Fixture fixture, Outcome outcome, string[] texts)
    {
        static string Convert(string text) => Indentation().Replace(text, "\t").Replace("\n", "\r\n");
        string source = string.Concat(fixture.OtherFiles.Prepend(fixture.Text));
        bool hasOwnLayout = source.Contains('\r') || source.Contains('\t') || !Indentation().IsMatch(source) || UnevenIndentation().IsMatch(source)
            || SyntaxFactory.ParseSyntaxTree(source).GetRoot().DescendantTokens().Any(token => token.Text.Contains('\n'));
        if (outcome.IsRewritten && !hasOwnLayout)
        {
            var converted = fixture with { Source = Convert(fixture.Text), IsWholeFile = true, OtherFiles = [.. fixture.OtherFiles.Select(Convert)] };
            Assert.Equal(Convert(string.Concat(texts)), string.Concat(await (await Product.FixAllAsync(Workspaces.Load(converted), id)).TextsAsync()));
        }
    }

    private static async Task<List<Diagnostic>> CompilerDiagnosticsAsync(Solution solution) =>
        [.. (await Task.WhenAll(solution.Projects.Select(project => project.GetCompilationAsync())))
            .SelectMany(compilation => compilation!.GetDiagnostics())
            .Where(diagnostic => diagnostic.Severity >= DiagnosticSeverity.Warning)];

    private static async Task<List<string>> CommentsAsync(Solution solution) =>
        [.. (await Task.WhenAll(solution.Projects.SelectMany(project => project.Documents).Select(document => document.GetSyntaxRootAsync())))
            .SelectMany(root => root!.DescendantTrivia())
            .Where(trivia => trivia.IsComment() || trivia.IsDirective)
            .Select(trivia => string.Concat(trivia.ToFullString().Where(character => !char.IsWhiteSpace(character))))];

    [GeneratedRegex("(?<=^(    )*)    ", RegexOptions.Multiline)]
    private static partial Regex Indentation();

    [GeneratedRegex("^(    )* {1,3}[^ ]", RegexOptions.Multiline)]
    private static partial Regex UnevenIndentation();
}
