using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Harness;

/// <summary>Cuts, swaps and mistypes a fixture's tokens. No analyzer or fix may throw, and no fix may be offered in a broken statement.</summary>
internal static class BrokenCode
{
    /// <summary>Set <c>HEADROOM_MUTATIONS</c> for a longer run.</summary>
    private static readonly int Count = int.TryParse(Environment.GetEnvironmentVariable("HEADROOM_MUTATIONS"), out int count) ? count : 2;

    private static readonly string[] Typos = ["x", "0", "null", "(", ")", "{", "}", "[", ";", ",", ".", "=>", "\"", "ref", "new", "1.5", "default"];

    public static async Task CheckAsync(Fixture fixture)
    {
        string text = fixture.Text;
        var tokens = SyntaxFactory.ParseSyntaxTree(text).GetRoot().DescendantTokens().Where(token => token.Parent?.FirstAncestorOrSelf<MemberDeclarationSyntax>() is not null).ToList();
        var random = new Random(text.Aggregate(17, (seed, character) => unchecked((seed * 31) + character)));
        for (int i = 0; i < Count && tokens.Count > 1; i++)
        {
            var broken = fixture with { Source = Mutate(text, tokens, random), IsWholeFile = true, Frameworks = [fixture.Frameworks[0]], GeneratesRegexes = false };
            var solution = Workspaces.Load(broken);
            foreach (var finding in await Product.AnalyzeAsync(solution))
            {
                if (finding.Location.IsInSource && await Product.LightbulbAsync(solution, finding) is { } action)
                {
                    var model = (await solution.GetDocument(finding.Location.SourceTree)!.GetSemanticModelAsync())!;
                    var statement = model.SyntaxTree.GetRoot().FindNode(finding.Location.SourceSpan).FirstAncestorOrSelf<StatementSyntax>();
                    Assert.False(
                        statement is not null && model.GetDiagnostics(statement.Span).Any(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error),
                        $"{finding} has a fix in\n{broken.Source}");
                    await action.ApplyAsync(solution);
                }
            }
        }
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
