using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class GridRowRewriter() : Rewriter<GridRow>(new GridRowAnalyzer(), "Use a span for each row")
{
    protected override void Rewrite(GridRow finding, Edit edit)
    {
        var loop = finding.Loop.Syntax;
        var text = new RowText(finding, edit);
        var homes = finding.Spans.Select(span => span.Home).Append(finding.Loop).Distinct()
            .OrderBy(home => home.Syntax.Span.Length)
            .ToList();
        edit.Reserve(homes.Last().Syntax.Span);
        if (finding.HasFallback)
        {
            string fast = Code.Lines(text.BoundDeclaration, edit.Text(loop, text.Replacements));
            ReplaceLoop(loop, edit.IfElse(text.FallbackCondition(), fast, edit.Text(loop)), edit);
            return;
        }

        RewriteLoop(finding, text, edit);
        foreach (var outer in homes.Skip(1))
        {
            edit.InsertBefore(outer.Syntax, Code.Lines(text.DeclarationsBefore(outer)));
        }
    }

    private static void RewriteLoop(GridRow finding, RowText text, Edit edit)
    {
        var loop = finding.Loop.Syntax;
        string declarations = Code.Lines(text.DeclarationsBefore(finding.Loop).Prepend(text.BoundDeclaration));
        if (declarations.Length > 0 && IsStacked(loop, edit))
        {
            ReplaceLoop(loop, Code.Lines(declarations, edit.Text(loop, text.Replacements)), edit);
            return;
        }

        if (declarations.Length > 0)
        {
            edit.InsertBefore(loop, declarations);
        }

        foreach (var (span, replacement) in text.Replacements)
        {
            edit.Replace(span, replacement);
        }
    }

    /// <summary>Whether the loop stands right under the header around it, so that it must move in.</summary>
    private static bool IsStacked(StatementSyntax loop, Edit edit) =>
        loop.IsEmbedded()
        && edit.Layout.StartsLine(loop.SpanStart)
        && edit.Layout.IndentAt(loop.SpanStart) == edit.Layout.IndentAt(loop.Parent!.SpanStart)
        && !Directives.AreInside(loop);

    private static void ReplaceLoop(StatementSyntax loop, string code, Edit edit) =>
        edit.ReplaceStatement(loop, IsStacked(loop, edit) ? edit.Layout.Step + Code.Indent(code).Substring(1) : code);
}
