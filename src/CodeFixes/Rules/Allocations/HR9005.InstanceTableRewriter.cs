using Headroom.Analyzers.Rules.Allocations;

namespace Headroom.CodeFixes.Rules.Allocations;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class InstanceTableRewriter()
    : Rewriter<InstanceTable>(new InstanceTableAnalyzer(), "Make the table static")
{
    protected override void Rewrite(InstanceTable table, Edit edit)
    {
        edit.ChangesDeclarations();
        if (table.Field.IsReadOnly)
        {
            var keyword = table.Declaration.Modifiers.First(modifier => modifier.IsKind(SyntaxKind.ReadOnlyKeyword));
            edit.Insert(keyword.SpanStart, "static ");
        }
        else
        {
            edit.Insert(table.Declaration.Declaration.SpanStart, "static readonly ");
        }

        foreach (var access in table.Uses.Select(use => use.Syntax).OfType<MemberAccessExpressionSyntax>())
        {
            var qualifier = TextSpan.FromBounds(access.SpanStart, access.Name.SpanStart);
            edit.Replace(qualifier, QualifierAt(access, table, edit));
        }
    }

    /// <summary>What takes the place of <c>this.</c>, which may be there because a local has the same name.</summary>
    private static string QualifierAt(SyntaxNode use, InstanceTable table, Edit edit) =>
        edit.Model.LookupSymbols(use.SpanStart, name: table.Field.Name).All(table.Field.IsSameAs)
            ? ""
            : edit.Type(table.Field.ContainingType, use) + ".";
}
