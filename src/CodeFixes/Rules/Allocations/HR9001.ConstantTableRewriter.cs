using Headroom.Analyzers.Rules.Allocations;

namespace Headroom.CodeFixes.Rules.Allocations;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ConstantTableRewriter()
    : Rewriter<ConstantTable>(new ConstantTableAnalyzer(), "Keep the table in a static field")
{
    protected override void Rewrite(ConstantTable table, Edit edit)
    {
        var value = table.Value.Syntax;
        string type = edit.Type(table.Type.WithNullableAnnotation(NullableAnnotation.None), value);
        string field = edit.AddCachedValue(table.Place, type, Initializer(table, type, edit), NamesFor(table));
        if (table.Local is null)
        {
            edit.Replace(value, field);
            return;
        }

        edit.Remove(table.Local.DeclarationStatement()!);
        foreach (var reference in table.References)
        {
            edit.Replace(reference.Syntax, field);
        }
    }

    private static string Initializer(ConstantTable table, string type, Edit edit)
    {
        var value = table.Value.Syntax;
        if (table.Enum is { IsUnboxedByLoop: true, Type: var members })
        {
            return table.HasGenericGetValues
                ? $"{edit.Type("System.Enum", value)}.GetValues<{edit.Type(members, value)}>()"
                : $"({type}){edit.Text(value)}";
        }

        return value is InitializerExpressionSyntax && edit.Layout.StartsLine(value.SpanStart)
            ? $"new {type}\n{edit.Text(value)}"
            : edit.Text(value);
    }

    private static IEnumerable<string?> NamesFor(ConstantTable table)
    {
        var value = table.Value.Syntax;
        string? member = HomeEdits.MemberAround(value);
        if (table.Enum is { } members)
        {
            return [members.Type.Name + (members.HasNames ? "Names" : "Values")];
        }

        if (Naming.Pascal(VariableFor(value)) is { } name)
        {
            return [CaseAround(value) + name, name, member + name];
        }

        string? item = Naming.Pascal(ItemOf(value));
        return [item?.Length > 2 ? $"{item}Values" : null, $"{member}Values"];
    }

    private static string? VariableFor(SyntaxNode value) => value.Parent switch
    {
        EqualsValueClauseSyntax { Parent: VariableDeclaratorSyntax local } => local.Identifier.ValueText,
        AssignmentExpressionSyntax store => Naming.Of(store.Left),
        ConditionalExpressionSyntax choice => VariableFor(choice),
        _ => null,
    };

    /// <summary>The name of what is taken from the table, or looked for in it.</summary>
    private static string? ItemOf(SyntaxNode table) => table.Parent switch
    {
        ForEachStatementSyntax loop => loop.Identifier.ValueText,
        ElementAccessExpressionSyntax element => VariableFor(element),
        MemberAccessExpressionSyntax { Name.Identifier.Text: "Contains", Parent: InvocationExpressionSyntax call } =>
            Naming.Of(call.ArgumentList.Arguments.FirstOrDefault()?.Expression),
        _ => null,
    };

    /// <summary><c>White</c> for a value that is chosen if <c>side == Side.White</c>, or else <c>Other</c>.</summary>
    private static string? CaseAround(SyntaxNode value)
    {
        var branch = value.Parent is AssignmentExpressionSyntax
            ? value.Ancestors().FirstOrDefault(outer => outer is IfStatementSyntax or ElseClauseSyntax)
            : value.Parent as ConditionalExpressionSyntax;
        if (branch is ElseClauseSyntax || (branch as ConditionalExpressionSyntax)?.WhenFalse == value)
        {
            return "Other";
        }

        return branch?.ChildNodes().First() is BinaryExpressionSyntax { OperatorToken.Text: "==" } test
            ? Naming.Pascal(Naming.Of(test.Right))
            : null;
    }
}
