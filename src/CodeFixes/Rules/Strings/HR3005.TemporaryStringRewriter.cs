using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class TemporaryStringRewriter()
    : Rewriter<TemporaryString>(new TemporaryStringAnalyzer(), "Read the text without a copy")
{
    protected override void Rewrite(TemporaryString temporary, Edit edit)
    {
        string text = temporary.IsSpan ? SpanOf(temporary, edit) : edit.Text(temporary.Source);
        if (temporary is { IsSpan: true, Declaration: null })
        {
            edit.ReplaceApart(temporary.Uses[0].Whole, TextUseWriter.Write(temporary.Uses[0], text, edit));
            return;
        }

        if (temporary.Declaration?.Type is { IsVar: false } type)
        {
            edit.Replace(type, temporary.IsSpan ? $"{edit.Type("System.ReadOnlySpan`1", type)}<char>" : "string");
        }

        edit.Replace(temporary.Copy, text);
        TextUseWriter.RewriteAll(temporary.Uses, edit);
    }

    private static string SpanOf(TemporaryString temporary, Edit edit)
    {
        if (temporary.ExtensionCalls.Any())
        {
            edit.Import("System", temporary.Copy);
        }

        return edit.SpanOf(temporary.Copy, temporary.Cuts, temporary.Guard);
    }
}
