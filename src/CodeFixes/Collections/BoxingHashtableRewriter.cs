using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class BoxingHashtableRewriter() : Rewriter<BoxingHashtable>(new BoxingHashtableAnalyzer(), "Use a Dictionary")
{
    protected override void Rewrite(BoxingHashtable table, Edit edit)
    {
        edit.ChangesDeclarations();
        var declared = ((VariableDeclarationSyntax)table.Variable.Parent!).Type;
        foreach (var name in table.Uses.Creations.Append((declared as NullableTypeSyntax)?.ElementType ?? declared))
        {
            var file = edit.In(name);
            file.Replace(name, $"{file.Type("System.Collections.Generic.Dictionary`2", name)}<{file.Type(table.Key, name)}, {file.Type(table.Value, name)}>");
        }

        table.Uses.EntryTypes.ForEach(type => edit.In(type).Replace(type, "var"));
        table.Uses.ContainsCalls.ForEach(name => edit.In(name).Replace(name, "ContainsKey"));
        table.Uses.Reads.ForEach(read => RewriteRead(read, table.Value, edit.In(read.Syntax)));
    }

    /// <summary>Changes only the text around the table and the key, since the key may be another read.</summary>
    private static void RewriteRead(IPropertyReferenceOperation read, ITypeSymbol type, Edit edit)
    {
        var syntax = (ElementAccessExpressionSyntax)read.Syntax;
        void Wrap(SyntaxNode whole, string before, string? method, string after)
        {
            var brackets = syntax.ArgumentList;
            edit.Replace(TextSpan.FromBounds(whole.SpanStart, syntax.SpanStart), before);
            if (method is not null)
            {
                edit.Replace(brackets.OpenBracketToken.Span, $".{method}(");
            }

            edit.Replace(TextSpan.FromBounds(brackets.CloseBracketToken.SpanStart, whole.Span.End), after);
        }

        if (read.Parent is IConversionOperation { Syntax: CastExpressionSyntax cast, Type: var wanted } && wanted.IsSameAs(type) && type.IsValueType)
        {
            Wrap(cast, "", null, "]");
        }
        else if (type.IsValueType && NullTest(read) is var (test, isNull))
        {
            Wrap(test, isNull ? "!" : "", "ContainsKey", ")");
        }
        else
        {
            string name = edit.LocalName(EntryNames.ScopeOf(syntax), Naming.Singular(Naming.Of(syntax.Expression)), "value");
            bool needsParentheses = Code.RequiredAt(syntax) > Precedence.Conditional;
            string box = edit.Model.GetNullableContext(syntax.SpanStart).AnnotationsEnabled() ? "(object?)" : "(object)";
            Wrap(syntax, needsParentheses ? "(" : "", "TryGetValue", $", out var {name}) ? {box}{name} : null{(needsParentheses ? ")" : "")}");
        }
    }

    private static (SyntaxNode Test, bool IsNull)? NullTest(IOperation read) => read.Parent switch
    {
        IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals } test when test.ChildOperations.Any(Operations.IsNullConstant) =>
            (test.Syntax, test.OperatorKind == BinaryOperatorKind.Equals),
        IIsPatternOperation { Pattern: IConstantPatternOperation constant } test when constant.Value.IsNullConstant() => (test.Syntax, true),
        _ => null,
    };
}
