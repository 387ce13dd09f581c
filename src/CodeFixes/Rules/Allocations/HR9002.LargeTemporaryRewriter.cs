using Headroom.Analyzers.Rules.Allocations;

namespace Headroom.CodeFixes.Rules.Allocations;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class LargeTemporaryRewriter()
    : Rewriter<LargeTemporary>(new LargeTemporaryAnalyzer(), "Rent the array from the pool")
{
    protected override void Rewrite(LargeTemporary array, Edit edit)
    {
        var statement = array.Local.Declaration.Parent!;
        var block = (BlockSyntax)statement.Parent!;
        string name = array.Local.Declaration.Variables[0].Identifier.Text;
        string rented = edit.LocalName(block, $"rented{Naming.Pascal(array.Local.Symbol.Name)}");
        string item = edit.Type(((IArrayTypeSymbol)array.Creation.Type!).ElementType, statement);
        string length = edit.Text(array.Creation.DimensionSizes[0]);
        string pool = $"{edit.Type("System.Buffers.ArrayPool`1", statement)}<{item}>.Shared";
        edit.Import("System", statement);

        // Read as a part of its block, the rest of the block comes with one level of indentation.
        int end = StatementEdits.EndOfComments(block.Statements.Last());
        string rest = edit.Text(block,
        [
            (TextSpan.FromBounds(block.SpanStart, statement.Span.End), ""),
            (TextSpan.FromBounds(end, block.Span.End), ""),
            .. array.Uses.SelectMany(SliceEdits.Of),
        ]);
        string span = $"{edit.Type("System.Span`1", statement)}<{item}> {name} = {rented}.AsSpan(0, {length});";
        string attempt = edit.Block("try", Code.Lines(span, $"{name}.Clear();"));
        string cleanup = edit.Block("finally", $"{pool}.Return({rented}, clearArray: true);");
        edit.Replace(TextSpan.FromBounds(statement.SpanStart, end), Code.Lines(
            $"{item}[] {rented} = {pool}.Rent({length});",
            attempt.Insert(attempt.LastIndexOf('\n'), rest) + (edit.Layout.ElseOnOwnLine ? "\n" : " ") + cleanup));
    }
}
