using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ShortBuilderRewriter()
    : Rewriter<ShortBuilder>(new ShortBuilderAnalyzer(), "Join the parts without a StringBuilder")
{
    private static readonly string[] BuilderNames =
        ["sb", "b", "buf", "buff", "buffer", "bldr", "builder", "stringbuilder", "strbuilder", "strb", "sbuilder"];

    private static readonly string[] BuilderSuffixes = ["StringBuilder", "Builder", "SB", "Sb"];

    protected override void Rewrite(ShortBuilder builder, Edit edit)
    {
        string? name = builder.Local is { } local ? NameFor(local, builder.Creation, edit) : null;
        foreach (var (place, absorbed, joining) in builder.Steps)
        {
            absorbed.ForEach(statement => RemoveUpToNext(statement, edit));
            var writer = new JoiningWriter(joining, edit, place);
            if (place is ExpressionSyntax)
            {
                edit.ReplaceApart(place, writer.Write(start: name));
            }
            else
            {
                string target = joining.Continues ? $"{name} +=" : $"{TypeFor(builder.Creation)} {name} =";
                edit.Replace(place, $"{target} {writer.Write(start: null)};");
            }
        }

        builder.Lengths.ForEach(variable => edit.Replace(variable, name!));
    }

    /// <summary>Takes the blank lines after the statement along, so that several removals leave no hole.</summary>
    private static void RemoveUpToNext(SyntaxNode statement, Edit edit)
    {
        var next = statement.NextToken();
        int end = next.LeadingTrivia.Where(trivia => trivia.IsComment())
            .Select(comment => comment.FullSpan.Start)
            .DefaultIfEmpty(next.SpanStart)
            .First();
        edit.Replace(TextSpan.FromBounds(statement.SpanStart, end), "");
    }

    private static string TypeFor(SyntaxNode creation) =>
        creation.FirstAncestorOrSelf<VariableDeclarationSyntax>()!.Type.IsVar ? "var" : "string";

    /// <summary>The variable keeps its name, unless that says it is a builder.</summary>
    private static string NameFor(ILocalSymbol local, SyntaxNode creation, Edit edit)
    {
        var declarator = creation.FirstAncestorOrSelf<VariableDeclaratorSyntax>()!;
        var scope = declarator.Ancestors()
            .First(outer => outer is BlockSyntax or SwitchStatementSyntax or CompilationUnitSyntax);
        if (BuilderNames.Contains(local.Name.ToLowerInvariant()))
        {
            return edit.LocalName(scope, "text", "result", "joined");
        }

        return BuilderSuffixes.FirstOrDefault(end => local.Name.EndsWith(end, StringComparison.Ordinal)) is { } suffix
            ? edit.LocalName(scope, local.Name.Substring(0, local.Name.Length - suffix.Length), "text", "joined")
            : declarator.Identifier.Text;
    }
}
