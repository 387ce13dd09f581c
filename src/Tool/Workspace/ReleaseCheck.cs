using System.Globalization;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tool.Workspace;

/// <summary>Compiles fixed code without <c>DEBUG</c>, since projects are loaded, and fixes checked, with it.</summary>
internal static class ReleaseCheck
{
    private const string Debug = "DEBUG";

    /// <summary>An error that only the fixed solution has in Release, or null.</summary>
    public static async Task<string?> NewErrorAsync(Solution before, Solution after, CancellationToken cancellation)
    {
        foreach (var change in after.GetChanges(before).GetProjectChanges())
        {
            if (!await TestsForDebugAsync(change.NewProject, cancellation))
            {
                continue;
            }

            var errors = await ErrorsAsync(change.NewProject, cancellation);
            var known = errors.Count == 0 ? errors : await ErrorsAsync(change.OldProject, cancellation);
            if (errors.FirstOrDefault(same => same.Count() > known[same.Key].Count()) is { } added)
            {
                return new DiagnosticFormatter().Format(added.First(), CultureInfo.InvariantCulture);
            }
        }

        return null;
    }

    private static async Task<bool> TestsForDebugAsync(Project project, CancellationToken cancellation)
    {
        var compilation = await project.GetCompilationAsync(cancellation);
        return compilation!.SyntaxTrees.Any(tree =>
            tree.GetRoot(cancellation).GetFirstDirective(NamesDebug) is not null);

        static bool NamesDebug(SyntaxNode directive) => directive.DescendantTokens().Any(token => token.Text == Debug);
    }

    private static async Task<ILookup<string, Diagnostic>> ErrorsAsync(Project project, CancellationToken cancellation)
    {
        var options = (CSharpParseOptions)project.ParseOptions!;
        var symbols = options.PreprocessorSymbolNames.Select(symbol => symbol == Debug ? "RELEASE" : symbol);
        var release = project.WithParseOptions(options.WithPreprocessorSymbols(symbols));
        return (await release.GetCompilationAsync(cancellation))!.GetDiagnostics(cancellation)
            .Where(diagnostic => diagnostic.DefaultSeverity == DiagnosticSeverity.Error)
            .ToLookup(error => error.Id);
    }
}
