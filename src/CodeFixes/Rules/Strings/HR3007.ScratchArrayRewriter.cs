using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ScratchArrayRewriter()
    : Rewriter<ScratchArray>(new ScratchArrayAnalyzer(), "Put the array on the stack")
{
    protected override void Rewrite(ScratchArray scratch, Edit edit)
    {
        var (declared, creation) = (scratch.Declaration.Type, scratch.Creation);
        string element = creation is ArrayCreationExpressionSyntax spelled
            ? edit.Text(spelled.Type.ElementType)
            : edit.Type(scratch.ItemType, declared);
        edit.Replace(declared, $"{edit.Type("System.Span`1", declared)}<{element}>");
        if (creation is InitializerExpressionSyntax)
        {
            edit.Insert(creation.GetFirstToken().GetPreviousToken().Span.End, $" stackalloc {element}[]");
        }
        else
        {
            edit.Replace(creation.GetFirstToken().Span, "stackalloc");
        }

        foreach (var (span, text) in scratch.Uses.SelectMany(SliceEdits.Of))
        {
            edit.Replace(span, text);
        }
    }
}
