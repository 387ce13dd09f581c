using Headroom.Analyzers.Hosting;
using Headroom.CodeFixes.Editing;
using Headroom.CodeFixes.Engine;
using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Harness;

/// <summary>Shows a failing test the rewrite that the engine dropped, and what the compiler said of it.</summary>
internal static class Rejections
{
    public static async Task<string> ExplainAsync(Document document, Diagnostic reported) =>
        await ExplainAsync(document, (await FileCopy.LoadAsync(document, default)).FindAt(RewriterOf(reported.Id)!.Analyzer, reported.Location.SourceSpan)!, reported.Id);

    public static async Task<string> ExplainAsync(Document document, Finding finding, string id)
    {
        if (RewriterOf(id) is not { } rewriter)
        {
            return "The rule has no rewriter.";
        }

        var copy = await FileCopy.LoadAsync(document, default);
        var draft = new Draft(copy, new NameAllocator(), []);
        rewriter.Rewrite(finding, draft.For(copy.Model.SyntaxTree));
        if (draft.Finish() is not { } patch)
        {
            return "The rewrite changes nothing or loses a directive.";
        }

        var changed = await Patch.ApplyAsync(document.Project.Solution, [patch], default);
        var compilations = await Task.WhenAll(changed.Projects.Select(project => project.GetCompilationAsync()));
        var diagnostics = compilations.SelectMany(compilation => compilation!.GetDiagnostics()).Where(diagnostic => diagnostic.Severity >= DiagnosticSeverity.Warning);
        return $"The engine dropped this rewrite:\n{string.Concat(await changed.TextsAsync())}\n{string.Join("\n", diagnostics)}";
    }

    private static Rewriter? RewriterOf(string id) => Product.Fixers.OfType<Rewriter>().SingleOrDefault(fixer => fixer.Analyzer.Rule.Id == id);
}
