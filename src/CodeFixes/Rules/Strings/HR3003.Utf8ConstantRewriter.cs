using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class Utf8ConstantRewriter() : Rewriter<Utf8Constant>(new Utf8ConstantAnalyzer(), "Use a u8 literal")
{
    protected override void Rewrite(Utf8Constant constant, Edit edit)
    {
        string bytes = constant.Literals is { } literals
            ? edit.Text(constant.Text, literals.Select(literal => (new TextSpan(literal.Span.End, 0), "u8")))
            : $"{Literals.Of(constant.Value)}u8";
        edit.ReplaceApart(constant.Call, constant.NeedsArray ? $"{Code.Receiver(bytes)}.ToArray()" : bytes);
        if (constant.LocalType is { } type)
        {
            edit.Replace(type, $"{edit.Type("System.ReadOnlySpan`1", type)}<byte>");
        }
    }
}
