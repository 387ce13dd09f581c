using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Harness;

/// <summary>
/// Cuts, swaps and mistypes a fixture's tokens. Nothing may throw, and no broken statement gets a fix.
/// </summary>
internal static class BrokenCode
{
    /// <summary>Set <c>HEADROOM_MUTATIONS</c> for a longer run.</summary>
    private static readonly int Count = int.Parse(Environment.GetEnvironmentVariable("HEADROOM_MUTATIONS") ?? "2");

    private static readonly string[] Typos =
        ["x", "0", "null", "(", ")", "{", "}", "[", ";", ",", ".", "=>", "\"", "ref", "new", "1.5", "default"];

    public static async Task CheckAsync(Fixture fixture)
    {
        string text = fixture.Text;
        var tokens = SyntaxFactory.ParseSyntaxTree(text).GetRoot().DescendantTokens()
            .Where(token => token.Parent?.FirstAncestorOrSelf<MemberDeclarationSyntax>() is not null)
            .ToList();
        var random = new Random(text.Aggregate(17, (seed, character) => unchecked((seed * 31) + character)));
        for (int i = 0; i < Count && tokens.Count > 1; i++)
        {
            await CheckMutantAsync(fixture with
            {
                Source = Mutate(text, tokens, random),
                IsWholeFile = true,
                Frameworks = [fixture.Frameworks[0]],
                GeneratesRegexes = false,
            });
        }
    }

    private static async Task CheckMutantAsync(Fixture broken)
    {
        var solution = Workspaces.Load(broken);
        foreach (var finding in await Product.AnalyzeAsync(solution))
        {
            if (finding.Location.IsInSource && await Product.LightbulbAsync(solution, finding) is { } action)
            {
                Assert.False(
                    await IsInBrokenStatementAsync(solution, finding), $"{finding} has a fix in\n{broken.Source}");
                await action.ApplyAsync(solution);
            }
        }
    }

    private static async Task<bool> IsInBrokenStatementAsync(Solution solution, Diagnostic finding)
    {
        var model = (await solution.GetDocument(finding.Location.SourceTree)!.GetSemanticModelAsync())!;
        var site = model.SyntaxTree.GetRoot().FindNode(finding.Location.SourceSpan);
        return site.FirstAncestorOrSelf<StatementSyntax>() is { } statement
            && model.GetDiagnostics(statement.Span).Any(found => found.Severity == DiagnosticSeverity.Error);
    }

    private static string Mutate(string text, List<SyntaxToken> tokens, Random random)
    {
        int index = random.Next(tokens.Count - 1);
        var (token, next) = (tokens[index], tokens[index + 1]);
        string before = text[..token.SpanStart];
        return random.Next(6) switch
        {
            0 => before,
            1 or 2 => before + text[token.Span.End..],
            3 => $"{before}{next} {token}{text[next.Span.End..]}",
            4 => $"{before}{tokens[random.Next(tokens.Count)]} {text[token.Span.End..]}",
            _ => $"{before}{Typos[random.Next(Typos.Length)]} {text[token.Span.End..]}",
        };
    }
}
