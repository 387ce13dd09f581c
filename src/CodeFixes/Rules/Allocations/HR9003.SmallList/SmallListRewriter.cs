using Headroom.Analyzers.Rules.Allocations;

namespace Headroom.CodeFixes.Rules.Allocations;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class SmallListRewriter() : Rewriter<SmallList>(new SmallListAnalyzer(), "Put the items on the stack")
{
    protected override void Rewrite(SmallList list, Edit edit)
    {
        var (statement, local) = (list.Local.Declaration.Parent!, list.Local.Declaration.Variables[0]);
        var writer = new BufferWriter(edit, list.Capacity);
        string name = list.Buffer?.Before is { } loop ? edit.NameBefore(loop, local) : local.Identifier.Text;
        if (list.Buffer is { IsInlineArray: false, Before: null } && list.Capacity == list.Creation.Items.Count
            && !list.Uses.Exists(use => use.Step == ListStep.Clear))
        {
            string items = string.Join(", ", list.Creation.Items.Select(edit.Text));
            string value = $"stackalloc {edit.Type(list.ItemType, statement)}[] {{ {items} }}";
            edit.Replace(statement, $"{writer.SpanOf(list.ItemType, statement)} {name} = {value};");
            list.Uses.ForEach(new ListUseWriter(edit).Write);
            return;
        }

        string? declaration = list.Buffer is { } buffer ? writer.Declaration(buffer, name, statement) : null;
        if (list.Buffer?.Before is { } before)
        {
            edit.InsertBefore(before, declaration!);
            declaration = null;
        }

        string stem = Naming.Singular(list.Local.Symbol.Name) ?? list.Local.Symbol.Name;
        string count = edit.LocalName(Scopes.Beside(statement), list.Returned is null ? null : "count", $"{stem}Count");
        var stores = list.Creation.Items.Select((item, index) => $"{name}[{index}] = {edit.Text(item)};").ToList();
        edit.Replace(statement, Code.Lines([declaration, .. stores, $"int {count} = {stores.Count};"]));
        list.Uses.ForEach(new ListUseWriter(edit, count, name == local.Identifier.Text ? null : name).Write);
        if (list.Returned is { } returned)
        {
            writer.AddParameter(returned, list.ItemType, local.Identifier);
            returned.Callers.ForEach(caller => writer.AddArgument(caller, list.Local.Symbol.Name));
        }
    }
}
