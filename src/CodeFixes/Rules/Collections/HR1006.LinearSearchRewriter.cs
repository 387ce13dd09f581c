using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class LinearSearchRewriter() : Rewriter<LinearSearch>(new LinearSearchAnalyzer(), "Search a HashSet")
{
    protected override void Rewrite(LinearSearch found, Edit edit)
    {
        var (first, anchor) = (found.Searches[0], found.Anchor);
        var scope = anchor is StatementSyntax ? Scopes.Beside(anchor) : anchor.Parent!;
        string name = edit.LocalName(scope, $"{Naming.Of(first.Code.Receiver)}Set", "lookup");
        string list = edit.Text(first.Code.Receiver);
        string itemType = edit.Type(Query.ItemTypeOf(first.Collection.Type)!, anchor);
        string type = $"{edit.Type("System.Collections.Generic.HashSet`1", anchor)}<{itemType}>";
        string declaration = found.OfNull switch
        {
            SetOfNull.Null => $"var {name} = {list} == null ? null : new {type}({list});",
            SetOfNull.Empty => $"var {name} = new {type}({list} ?? []);",
            _ => $"var {name} = new {type}({list});",
        };

        bool warnsOfNull = edit.Model.GetNullableContext(anchor.SpanStart).WarningsEnabled();
        string set = found.OfNull == SetOfNull.Null && warnsOfNull ? name + "!" : name;
        var changes = found.Searches.ConvertAll(search => (search.Code.Receiver.Span, set));
        if (anchor is ArrowExpressionClauseSyntax body)
        {
            edit.GiveBlockBody(body, Code.Lines(declaration, $"return {edit.Text(body.Expression, changes)};"));
            return;
        }

        edit.InsertBefore(anchor, declaration);
        changes.ForEach(change => edit.Replace(change.Span, set));
    }
}
