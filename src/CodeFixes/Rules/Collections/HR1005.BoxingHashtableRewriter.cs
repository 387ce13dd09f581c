using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class BoxingHashtableRewriter()
    : Rewriter<BoxingHashtable>(new BoxingHashtableAnalyzer(), "Use a Dictionary")
{
    protected override void Rewrite(BoxingHashtable table, Edit edit)
    {
        edit.ChangesDeclarations();
        var declared = ((VariableDeclarationSyntax)table.Variable.Parent!).Type;
        foreach (var name in table.Uses.Creations.Append((declared as NullableTypeSyntax)?.ElementType ?? declared))
        {
            var file = edit.In(name);
            string dictionary = file.Type("System.Collections.Generic.Dictionary`2", name);
            file.Replace(name, $"{dictionary}<{file.Type(table.Key, name)}, {file.Type(table.Value, name)}>");
        }

        table.Uses.EntryTypes.ForEach(type => edit.In(type).Replace(type, "var"));
        table.Uses.ContainsCalls.ForEach(name => edit.In(name).Replace(name, "ContainsKey"));
        table.Uses.Reads.ForEach(read => RewriteRead(read, table.Value, edit.In(read.Syntax)));
    }

    private static void RewriteRead(IPropertyReferenceOperation read, ITypeSymbol value, Edit edit)
    {
        var syntax = (ElementAccessExpressionSyntax)read.Syntax;
        if (value.IsValueType && read.Parent is { Syntax: CastExpressionSyntax } cast && cast.Type.IsSameAs(value))
        {
            Wrap(cast.Syntax, before: "", open: "[", close: "]");
        }
        else if (value.IsValueType && ResultForNull(read) is { } isNull)
        {
            Wrap(read.Parent!.Syntax, before: isNull ? "!" : "", open: ".ContainsKey(", close: ")");
        }
        else
        {
            string? noun = Naming.Singular(Naming.Of(syntax.Expression));
            string name = edit.LocalName(Scopes.OfExpression(syntax), noun, "value");
            string box = edit.Model.GetNullableContext(syntax.SpanStart).AnnotationsEnabled() ? "object?" : "object";
            var (before, after) = Code.RequiredAt(syntax) > Precedence.Conditional ? ("(", ")") : ("", "");
            Wrap(syntax, before, open: ".TryGetValue(", close: $", out var {name}) ? ({box}){name} : null{after}");
        }

        // The table and the key stay in place, since the key may be another read.
        void Wrap(SyntaxNode whole, string before, string open, string close)
        {
            var brackets = syntax.ArgumentList;
            edit.Replace(TextSpan.FromBounds(whole.SpanStart, syntax.SpanStart), before);
            edit.Replace(brackets.OpenBracketToken.Span, open);
            edit.Replace(TextSpan.FromBounds(brackets.CloseBracketToken.SpanStart, whole.Span.End), close);
        }
    }

    /// <summary>What the test around a read gives if that is null. Null if it is no test for null.</summary>
    private static bool? ResultForNull(IOperation read) => read.Parent switch
    {
        IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals } test
            when test.ChildOperations.Any(Operations.IsNullConstant) => test.OperatorKind == BinaryOperatorKind.Equals,
        IIsPatternOperation { Pattern: IConstantPatternOperation only } when only.Value.IsNullConstant() => true,
        _ => null,
    };
}
