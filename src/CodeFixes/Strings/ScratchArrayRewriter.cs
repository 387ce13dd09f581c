using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ScratchArrayRewriter() : Rewriter<ScratchArray>(new ScratchArrayAnalyzer(), "Put the array on the stack")
{
    protected override void Rewrite(ScratchArray scratch, Edit edit)
    {
        var (declared, creation) = (scratch.Declaration.Type, scratch.Creation);
        string element = creation is ArrayCreationExpressionSyntax spelled ? edit.Text(spelled.Type.ElementType) : edit.Type(scratch.ItemType, declared);
        edit.Replace(declared, $"{edit.Type("System.Span`1", declared)}<{element}>");
        if (creation is InitializerExpressionSyntax)
        {
            edit.Insert(creation.GetFirstToken().GetPreviousToken().Span.End, $" stackalloc {element}[]");
        }
        else
        {
            edit.Replace(creation.GetFirstToken().Span, "stackalloc");
        }

        // Only what stands around the bounds changes, since they may use the array themselves.
        foreach (var (slice, array, bounds) in scratch.Uses.Where(use => use.Slice is not null))
        {
            int end = slice!.Value.End;
            if (bounds.Count == 0 || (bounds.Count == 1 && bounds[0].ToString() == "0"))
            {
                edit.Replace(TextSpan.FromBounds(array.Span.End, end), "");
            }
            else
            {
                edit.Replace(TextSpan.FromBounds(array.Span.End, bounds[0].SpanStart), ".Slice(");
                edit.Replace(TextSpan.FromBounds(bounds[bounds.Count - 1].Span.End, end), ")");
            }
        }
    }
}
