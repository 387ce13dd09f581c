using System.Text.RegularExpressions;
using Headroom.CodeFixes.Editing;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Harness;

/// <param name="Text">The files after Fix All, joined.</param>
public sealed record FixOutcome(
    Solution Before, List<Diagnostic> Findings, Solution After, string Text, bool IsRewritten);

/// <summary>What must hold of every fixture, whatever its own test expects.</summary>
public static partial class Contract
{
    /// <param name="thorough">False, for a generated fixture, leaves out lightbulbs, layout and broken code.</param>
    public static async Task<FixOutcome> CheckAsync(string id, Fixture fixture, bool thorough = true)
    {
        var before = Workspaces.Load(fixture);
        var errors = (await CompilerDiagnosticsAsync(before))
            .FindAll(found => found.Severity == DiagnosticSeverity.Error);
        Assert.True(errors.Count == 0, $"The fixture does not compile:\n{string.Join("\n", errors)}\n{fixture.Text}");

        var outcome = await CheckFixAsync(id, thorough ? fixture : fixture with { IsGenerated = true }, before);
        if (thorough)
        {
            await WorksInAnEditorAsync(id, outcome);
            await FollowsLayoutAsync(id, fixture, outcome);
            await ListedMembers.CheckAsync(id, fixture, outcome);
            await BrokenCode.CheckAsync(fixture);
        }

        return outcome;
    }

    /// <summary>Fix All leaves nothing proven, and the result builds and behaves as before.</summary>
    public static async Task<FixOutcome> CheckFixAsync(string id, Fixture fixture, Solution before)
    {
        var findings = await Product.AnalyzeAsync(before, id);
        var after = findings.Exists(FindingProperties.IsProven) || !fixture.IsGenerated
            ? await Product.FixAllAsync(before, id, before.ProjectIds.Count == 1 ? findings : null)
            : before;

        // Fix All of warnings leaves the suggestions that it uncovers to another run.
        if (fixture.IsGenerated && findings.TrueForAll(finding => finding.Severity > DiagnosticSeverity.Info))
        {
            var left = await Product.AnalyzeAsync(after, id);
            bool onlySuggestions = left.Count > 0 && left.TrueForAll(rest => rest.Severity == DiagnosticSeverity.Info);
            after = onlySuggestions ? await Product.FixAllAsync(after, id) : after;
        }

        string text = string.Concat(await after.TextsAsync());
        var outcome = new FixOutcome(before, findings, after, text, text != string.Concat(await before.TextsAsync()));
        await LeavesNothingProvenAsync(id, outcome);
        if (outcome.IsRewritten)
        {
            await CompilesAndKeepsCommentsAsync(before, after);
            await Behaviour.AssertSameAsync(fixture, before, after);
        }

        return outcome;
    }

    public static async Task CompilesAndKeepsCommentsAsync(Solution before, Solution after)
    {
        string text = string.Concat(await after.TextsAsync());
        var known = (await CompilerDiagnosticsAsync(before)).ToLookup(found => found.Id);
        var added = (await CompilerDiagnosticsAsync(after))
            .GroupBy(found => found.Id)
            .Where(same => same.Count() > known[same.Key].Count())
            .SelectMany(same => same)
            .ToList();
        Assert.True(added.Count == 0, $"The fix added\n{string.Join("\n", added)}\nin\n{text}");

        var kept = await CommentsAsync(after);
        foreach (string comment in await CommentsAsync(before))
        {
            Assert.True(kept.Remove(comment), $"The fix lost {comment} in\n{text}");
        }
    }

    private static async Task LeavesNothingProvenAsync(string id, FixOutcome outcome)
    {
        var solution = outcome.IsRewritten ? outcome.After : outcome.Before;
        foreach (var left in outcome.IsRewritten ? await Product.AnalyzeAsync(solution, id) : outcome.Findings)
        {
            if (left.IsProven())
            {
                Assert.Fail($"Fix All left {left}\nin\n{outcome.Text}\n{await ExplainAsync(solution, left)}");
            }

            Assert.True(left.Properties.ContainsKey(nameof(Finding.ReviewReason)), $"{left} gives no reason.");
        }
    }

    private static async Task WorksInAnEditorAsync(string id, FixOutcome outcome)
    {
        var before = outcome.Before;
        var live = await Product.AnalyzeAsync(before, id, byDocument: true);
        Assert.Equal(
            outcome.Findings.Select(finding => finding.ToString()), live.Select(finding => finding.ToString()));
        foreach (var finding in live.DistinctBy(finding => finding.NeedsReview()))
        {
            if (await Product.LightbulbAsync(before, finding) is not { } action)
            {
                continue;
            }

            var changed = await action.ApplyAsync(before);
            if (string.Concat(await changed.TextsAsync()) == string.Concat(await before.TextsAsync()))
            {
                Assert.Fail($"The lightbulb of {finding} does nothing.\n{await ExplainAsync(before, finding)}");
            }

            Assert.True(!finding.NeedsReview() || action.Title.EndsWith("(needs review)"), action.Title);
            await CompilesAndKeepsCommentsAsync(before, changed);
        }
    }

    /// <summary>The same code with tabs and CRLF must give the same fix with tabs and CRLF.</summary>
    private static async Task FollowsLayoutAsync(string id, Fixture fixture, FixOutcome outcome)
    {
        if (!outcome.IsRewritten || !HasPlainLayout(string.Concat(fixture.OtherFiles.Prepend(fixture.Text))))
        {
            return;
        }

        var converted = fixture with
        {
            Source = Convert(fixture.Text),
            IsWholeFile = true,
            OtherFiles = [.. fixture.OtherFiles.Select(Convert)],
        };
        var after = await Product.FixAllAsync(Workspaces.Load(converted), id);
        Assert.Equal(Convert(outcome.Text), string.Concat(await after.TextsAsync()));

        static string Convert(string text) => Indentation().Replace(text, "\t").Replace("\n", "\r\n");
    }

    /// <summary>
    /// Whether the code is indented by fours, ends its lines with LF, and has no token over two lines.
    /// </summary>
    private static bool HasPlainLayout(string source) =>
        !source.ContainsAny('\r', '\t')
        && Indentation().IsMatch(source)
        && !UnevenIndentation().IsMatch(source)
        && !SyntaxFactory.ParseSyntaxTree(source).GetRoot().DescendantTokens().Any(token => token.Text.Contains('\n'));

    private static Task<string> ExplainAsync(Solution solution, Diagnostic finding) =>
        Rejections.ExplainAsync(solution.GetDocument(finding.Location.SourceTree)!, finding);

    private static async Task<List<Diagnostic>> CompilerDiagnosticsAsync(Solution solution) =>
    [
        .. (await Task.WhenAll(solution.Projects.Select(project => project.GetCompilationAsync())))
            .SelectMany(compilation => compilation!.GetDiagnostics())
            .Where(diagnostic => diagnostic.Severity >= DiagnosticSeverity.Warning),
    ];

    private static async Task<List<string>> CommentsAsync(Solution solution)
    {
        var files = solution.Projects.SelectMany(project => project.Documents);
        return
        [
            .. (await Task.WhenAll(files.Select(file => file.GetSyntaxRootAsync())))
                .SelectMany(root => root!.DescendantTrivia())
                .Where(trivia => trivia.IsComment() || trivia.IsDirective)
                .SelectMany(trivia => trivia.ToFullString().TrimEnd().Split("///"))
                .Select(part => string.Concat(part.Where(letter => !char.IsWhiteSpace(letter)))),
        ];
    }

    [GeneratedRegex("(?<=^(    )*)    ", RegexOptions.Multiline)]
    private static partial Regex Indentation();

    [GeneratedRegex("^(    )* {1,3}[^ ]", RegexOptions.Multiline)]
    private static partial Regex UnevenIndentation();
}
