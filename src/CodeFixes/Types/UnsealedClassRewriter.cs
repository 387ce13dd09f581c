using Headroom.Analyzers.Rules.Types;

namespace Headroom.CodeFixes.Types;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class UnsealedClassRewriter() : Rewriter<UnsealedClass>(new UnsealedClassAnalyzer(), "Seal the class")
{
    protected override void Rewrite(UnsealedClass finding, Edit edit)
    {
        var declaration = finding.Declaration;
        var next = declaration.Modifiers.Append(declaration.Keyword)
            .First(word => word == declaration.Keyword || word.Kind() is SyntaxKind.UnsafeKeyword or SyntaxKind.PartialKeyword);
        edit.Insert(next.SpanStart, "sealed ");
        edit.ChangesDeclarations();
    }
}
