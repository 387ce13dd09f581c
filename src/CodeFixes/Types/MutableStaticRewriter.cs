using Headroom.Analyzers.Rules.Types;

namespace Headroom.CodeFixes.Types;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class MutableStaticRewriter() : Rewriter<MutableStatic>(new MutableStaticAnalyzer(), "Make the field readonly")
{
    protected override void Rewrite(MutableStatic field, Edit edit)
    {
        edit.ChangesDeclarations();
        var variables = field.Declaration.Declaration.Variables;
        int afterStatic = field.Declaration.Modifiers.First(modifier => modifier.IsKind(SyntaxKind.StaticKeyword)).Span.End;
        int index = variables.IndexOf(field.Variable);
        if (field.IsWholeDeclaration || index == 0)
        {
            edit.Insert(afterStatic, " readonly", once: true);
        }

        if (field.IsWholeDeclaration)
        {
            return;
        }

        // The field gets a declaration of its own in the same place, so the initialisers keep their order.
        edit.Claim(field.Declaration.Span);
        string modifiers = string.Join(" ", field.Declaration.Modifiers.Select(modifier => modifier.Text));
        void SplitAfter(int position, string start) => edit.Replace(
            TextSpan.FromBounds(variables[position].Span.End, variables[position + 1].SpanStart),
            $";{Layout.Fixed(edit.Layout.BreakAt(afterStatic) + edit.Layout.IndentAt(afterStatic))}{start} {edit.Text(field.Declaration.Declaration.Type)} ");
        if (index > 0)
        {
            SplitAfter(index - 1, modifiers.Replace("static", "static readonly"));
        }

        if (index < variables.Count - 1)
        {
            SplitAfter(index, modifiers);
        }
    }
}
