using Headroom.Analyzers.Rules.Types;

namespace Headroom.CodeFixes.Rules.Types;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class UnsealedClassRewriter() : Rewriter<UnsealedClass>(new UnsealedClassAnalyzer(), "Seal the class")
{
    protected override void Rewrite(UnsealedClass finding, Edit edit)
    {
        // In the usual order of modifiers, only these two come after `sealed`.
        var next = finding.Declaration.Modifiers
            .Where(word => word.Kind() is SyntaxKind.UnsafeKeyword or SyntaxKind.PartialKeyword)
            .DefaultIfEmpty(finding.Declaration.Keyword)
            .First();
        edit.Insert(next.SpanStart, "sealed ");
        edit.ChangesDeclarations();
    }
}
