using System.Globalization;
using System.Text;
using Headroom.Analyzers.Core;
using Headroom.Tool.Workspace;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tool.Trials;

/// <summary>Puts fixes that an old target cannot compile under <c>#if</c>, the old code in <c>#else</c>.</summary>
internal static class ConditionalEdits
{
    /// <summary>Changes with no more lines than this between them share one <c>#if</c>.</summary>
    private const int LargestGap = 3;

    /// <summary>The symbol for a project's target and all later ones, or null if that is not .NET 5 or later.</summary>
    public static string? SymbolOf(Project project) =>
        Framework.Parse(project.Target()) is (FrameworkFamily.Core, >= 5 and var version)
            ? $"NET{(int)version}_0_OR_GREATER"
            : null;

    /// <param name="solution">The code with all its targets.</param>
    /// <param name="modern">The fixes of a version of it that has no old targets.</param>
    /// <returns>The changed code, or else the reason why not.</returns>
    public static async Task<(Solution Solution, string? Problem)> ApplyAsync(
        Solution solution, FixResult modern, CancellationToken cancellation)
    {
        var changed = solution;
        foreach (var edit in modern.Edits)
        {
            var project = solution.GetProject(edit.Document.ProjectId)!;
            var text = SourceText.From(Merge(edit.Before, edit.After, SymbolOf(project)!), edit.Before.Encoding);
            var copies = solution.GetDocumentIdsWithFilePath(edit.Path);
            if (!copies.All(copy => IsAsMeant(solution.GetProject(copy.ProjectId)!, project, edit, text)))
            {
                return (solution, "an #if around it would not give each target the code that it needs");
            }

            changed = changed.WithDocumentText(copies, text);
        }

        foreach (var change in changed.GetChanges(solution).GetProjectChanges())
        {
            var known = (await WarningsAsync(change.OldProject, cancellation)).ToLookup(warning => warning.Id);
            var now = (await WarningsAsync(change.NewProject, cancellation)).ToLookup(warning => warning.Id);
            if (now.FirstOrDefault(same => same.Count() > known[same.Key].Count())?.First() is { } added)
            {
                return (solution, $"it would add {added.Id}: {added.GetMessage(CultureInfo.InvariantCulture)}");
            }
        }

        return (changed, null);
    }

    public static string Merge(SourceText before, SourceText after, string symbol)
    {
        var diff = LineDiffs.Of(before.ToString(), after.ToString());
        string[] oldLines = [.. diff.PiecesOld], newLines = [.. diff.PiecesNew];
        string lineEnd = oldLines[0].EndsWith("\r\n", StringComparison.Ordinal) ? "\r\n" : "\n";
        var merged = new StringBuilder();
        int done = 0;
        foreach (var hunk in diff.Hunks(LargestGap))
        {
            string[] removed = oldLines[hunk[0].DeleteStartA..hunk[^1].OldEnd()];
            string[] added = newLines[hunk[0].InsertStartB..(hunk[^1].InsertStartB + hunk[^1].InsertCountB)];
            merged.AppendJoin("", oldLines[done..hunk[0].DeleteStartA]);
            Append(added is [] ? $"#if !{symbol}" : $"#if {symbol}", added);
            Append(added is [] || removed is [] ? null : "#else", removed);
            Append("#endif", []);
            done = hunk[^1].OldEnd();
        }

        return merged.AppendJoin("", oldLines[done..]).ToString();

        void Append(string? directive, string[] lines)
        {
            merged.Append(merged.Length == 0 || merged[^1] == '\n' ? "" : lineEnd);
            merged.Append(directive is null ? "" : directive + lineEnd).AppendJoin("", lines);
        }
    }

    /// <summary>
    /// The fixed target must see the fixed tokens, and every other one the old tokens. A directive in a string, in a
    /// comment or across another directive fails this, as does a later target for which nothing was proved.
    /// </summary>
    private static bool IsAsMeant(Project target, Project fixedTarget, FileEdit edit, SourceText merged)
    {
        var meant = target.Id == fixedTarget.Id ? edit.After : edit.Before;
        return Tokens(merged).SequenceEqual(Tokens(meant));

        IEnumerable<string> Tokens(SourceText text) =>
            SyntaxFactory.ParseSyntaxTree(text, target.ParseOptions).GetRoot().DescendantTokens().Select(t => t.Text);
    }

    private static async Task<IEnumerable<Diagnostic>> WarningsAsync(Project project, CancellationToken cancellation) =>
        (await project.GetCompilationAsync(cancellation))!.GetDiagnostics(cancellation)
            .Where(diagnostic => diagnostic.Severity >= DiagnosticSeverity.Warning);
}
