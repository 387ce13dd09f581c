using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class IdentitySortRewriter() : Rewriter<IdentitySort>(new IdentitySortAnalyzer(), "Sort without a key")
{
    protected override void Rewrite(IdentitySort sort, Edit edit)
    {
        edit.Replace(sort.Name, sort.NewName);
        edit.RemoveArgument(sort.Key);
    }
}
