using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ColumnOrderRewriter() : Rewriter<ColumnOrder>(new ColumnOrderAnalyzer(), "Swap the loops")
{
    protected override void Rewrite(ColumnOrder order, Edit edit)
    {
        var (outer, inner) = (Header(order.Outer), Header(order.Inner));
        edit.Reserve(order.Site.Syntax.Span);
        if (order.Product is not { } product)
        {
            edit.Replace(outer, edit.Text(inner));
            edit.Replace(inner, edit.Text(outer));
            return;
        }

        string cell = edit.Text(product.Cell.Operation);
        string addition = edit.Text(order.Inner.Statements[0].Syntax, [(product.Sum.Syntax.Span, cell)]);
        edit.ReplaceStatement(order.Outer.Syntax, Code.Lines(
            product.IsZeroed ? null : edit.Block(edit.Text(outer), $"{cell} = {edit.Text(product.Zero)};") + "\n",
            edit.Block(edit.Text(inner), edit.Block(edit.Text(outer), addition))));
    }

    private static TextSpan Header(Loop loop) =>
        TextSpan.FromBounds(loop.Syntax.SpanStart, ((ForStatementSyntax)loop.Syntax).CloseParenToken.Span.End);
}
