using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class SubstringKeyRewriter() : Rewriter<SubstringKey>(new SubstringKeyAnalyzer(), "Look the span up")
{
    protected override void Rewrite(SubstringKey key, Edit edit) => edit.LookUpAsSpan(key, key.Declaration);
}
