using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class IdentitySortRewriter() : Rewriter<IdentitySort>(new IdentitySortAnalyzer(), "Sort without a key")
{
    protected override void Rewrite(IdentitySort sort, Edit edit)
    {
        edit.Replace(sort.Name, IdentitySort.NewName(sort.Name, sort.Method));
        edit.RemoveArgument(sort.Key);
    }
}
