using Headroom.Analyzers.Rules.Allocations;

namespace Headroom.CodeFixes.Rules.Allocations;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ScratchCollectionRewriter()
    : Rewriter<ScratchCollection>(new ScratchCollectionAnalyzer(), "Make it once, and clear it")
{
    protected override void Rewrite(ScratchCollection scratch, Edit edit)
    {
        var declaration = scratch.Declaration;
        var local = declaration.Declaration.Variables[0];
        string name = edit.NameBefore(scratch.Loop, local);
        var contents = scratch.Contents;
        edit.InsertBefore(scratch.Loop, edit.Text(declaration, [(local.Identifier.Span, name), .. Emptying(scratch)]));
        string clearing = scratch.Local.Type is IArrayTypeSymbol
            ? $"{edit.Type("System.Array", declaration)}.Clear({name}, 0, {name}.Length);"
            : $"{name}.Clear();";
        var filling = contents.Values.Select(value => $"{name}.{contents.Method}({edit.Text(value)});");
        edit.Replace(declaration, Code.Lines([clearing, .. filling]));
        foreach (var reference in scratch.References.Where(_ => name != local.Identifier.Text))
        {
            edit.Replace(reference.Syntax, name);
        }
    }

    /// <summary>What takes the first contents out of the declaration.</summary>
    private static IEnumerable<(TextSpan, string)> Emptying(ScratchCollection scratch)
    {
        if (scratch.Contents.Values.Count == 0 || scratch.Creation is not { } creation)
        {
            return [];
        }

        if (scratch.Contents.IsArgument)
        {
            return [(creation.ArgumentList!.Span, "()")];
        }

        int start = creation.Initializer!.OpenBraceToken.GetPreviousToken().Span.End;
        return [(TextSpan.FromBounds(start, creation.Span.End), creation.ArgumentList is null ? "()" : "")];
    }
}
