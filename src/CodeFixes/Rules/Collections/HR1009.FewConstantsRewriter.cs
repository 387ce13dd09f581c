using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class FewConstantsRewriter() : Rewriter<FewConstants>(new FewConstantsAnalyzer(), "Use a pattern")
{
    protected override void Rewrite(FewConstants set, Edit edit)
    {
        edit.ChangesDeclarations();
        string pattern = string.Join(" or ", set.Items.Select(item => Code.Operand(edit.Text(item), Precedence.Shift)));
        if (set.IsInlined)
        {
            edit.Cut(set.Declaration, []);
            Inline(set.Searches[0], pattern, isOne: set.Items.Count == 1, edit);
        }
        else
        {
            AddMethod(set, pattern, edit);
        }
    }

    private static void Inline(ContainsCall search, string pattern, bool isOne, Edit edit)
    {
        string item = Code.Operand(edit.Text(search.Code.Syntax.ArgumentList.Arguments[0]), Precedence.Shift);
        if (search.Code.Syntax.WithParentheses().Parent is { RawKind: (int)SyntaxKind.LogicalNotExpression } negation)
        {
            edit.ReplaceApart(negation, isOne ? $"{item} is not {pattern}" : $"{item} is not ({pattern})");
        }
        else
        {
            edit.ReplaceApart(search.Code.Syntax, $"{item} is {pattern}");
        }
    }

    /// <summary>The method takes over the field's comments.</summary>
    private static void AddMethod(FewConstants set, string pattern, Edit edit)
    {
        var (field, declaration) = (set.Field, set.Declaration);
        string? whole = Naming.Pascal(field.Name), single = Naming.Singular(whole);
        string name = edit.MemberName(field.ContainingType, $"field {field.Name}", $"Is{single ?? whole}");
        string parameter = edit.LocalName(declaration, "value", "item");
        var itemType = Query.ItemTypeOf(field.Type)!;
        bool mayBeNull = itemType.IsString()
            && edit.Model.GetNullableContext(declaration.SpanStart).AnnotationsEnabled();
        string type = mayBeNull ? "string?" : edit.Type(itemType, declaration);
        string method = $"private static bool {name}({type} {parameter}) => {parameter} is {pattern};";
        foreach (var search in set.Searches)
        {
            edit.Replace(search.Code.Member, name);
        }

        // Methods stand below fields, unless that would take this one past a directive.
        var owner = (TypeDeclarationSyntax)declaration.Parent!;
        var last = owner.LastBeforeStaticMethod() ?? declaration;
        if (last.SpanStart <= declaration.SpanStart
            || Directives.AreInside(owner, TextSpan.FromBounds(declaration.Span.End, last.Span.End)))
        {
            edit.Replace(declaration, method);
        }
        else
        {
            edit.AddMemberAfter(last, edit.Cut(declaration, [(declaration.Span, method)]));
        }
    }
}
