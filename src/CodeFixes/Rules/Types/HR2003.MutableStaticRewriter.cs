using Headroom.Analyzers.Rules.Types;

namespace Headroom.CodeFixes.Rules.Types;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class MutableStaticRewriter()
    : Rewriter<MutableStatic>(new MutableStaticAnalyzer(), "Make the field readonly")
{
    protected override void Rewrite(MutableStatic field, Edit edit)
    {
        edit.ChangesDeclarations();
        var declaration = field.Declaration;
        var variables = declaration.Declaration.Variables;
        int index = variables.IndexOf(field.Variable);
        if (field.IsWholeDeclaration || index == 0)
        {
            var keyword = declaration.Modifiers.First(modifier => modifier.IsKind(SyntaxKind.StaticKeyword));
            edit.Insert(keyword.Span.End, " readonly", once: true);
        }

        if (field.IsWholeDeclaration)
        {
            return;
        }

        // The field gets a declaration of its own in the same place, so the initializers keep their order.
        edit.Reserve(declaration.Span);
        string modifiers = string.Join(" ", declaration.Modifiers.Select(modifier => modifier.Text));
        if (index > 0)
        {
            SplitBefore(index, modifiers.Replace("static", "static readonly"), declaration, edit);
        }

        if (index < variables.Count - 1)
        {
            SplitBefore(index + 1, modifiers, declaration, edit);
        }
    }

    private static void SplitBefore(int index, string modifiers, FieldDeclarationSyntax declaration, Edit edit)
    {
        var (type, variables) = (declaration.Declaration.Type, declaration.Declaration.Variables);
        string newLine = Layout.Fixed(edit.Layout.BreakAt(type.SpanStart) + edit.Layout.IndentAt(type.SpanStart));
        edit.Replace(
            TextSpan.FromBounds(variables[index - 1].Span.End, variables[index].SpanStart),
            $";{newLine}{modifiers} {edit.Text(type)} ");
    }
}
