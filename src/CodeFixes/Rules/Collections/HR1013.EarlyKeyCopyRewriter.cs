using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class EarlyKeyCopyRewriter()
    : Rewriter<EarlyKeyCopy>(new EarlyKeyCopyAnalyzer(), "Look the span up, and copy it later")
{
    protected override void Rewrite(EarlyKeyCopy key, Edit edit)
    {
        var declaration = key.Local.Declaration;
        var name = declaration.Variables[0].Identifier;
        string span = edit.LocalName(Scopes.Beside(declaration.Parent!), $"{name.ValueText}Span");
        edit.Replace(name.Span, span);
        edit.LookUpAsSpan(key, declaration);
        foreach (var use in key.Keys)
        {
            edit.Replace(use.Syntax, span);
        }

        edit.InsertBefore(key.FirstNeed, $"{edit.Text(declaration.Type)} {name.Text} = {span}.ToString();");
    }
}
