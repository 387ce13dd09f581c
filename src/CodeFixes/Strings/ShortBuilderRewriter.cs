using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ShortBuilderRewriter() : Rewriter<ShortBuilder>(new ShortBuilderAnalyzer(), "Join the parts without a StringBuilder")
{
    private static readonly string[] BuilderNames = ["sb", "b", "buf", "buff", "buffer", "bldr", "builder", "stringbuilder", "strbuilder", "strb", "sbuilder"];
    private static readonly string[] BuilderSuffixes = ["StringBuilder", "Builder", "SB", "Sb"];

    protected override void Rewrite(ShortBuilder builder, Edit edit)
    {
        string? name = builder.Local is { } local ? NameFor(local, builder.Creation, edit) : null;
        foreach (var (place, absorbed, join) in builder.Steps)
        {
            var joining = join();
            absorbed.ForEach(statement => RemoveUpToNext(statement, edit));
            if (place is ExpressionSyntax)
            {
                edit.ReplaceApart(place, JoiningWriter.Write(joining, edit, place, name));
            }
            else
            {
                edit.Replace(place, $"{(joining.Continues ? $"{name} +=" : $"{TypeFor(builder.Creation)} {name} =")} {JoiningWriter.Write(joining, edit, place)};");
            }
        }

        builder.Lengths.ForEach(variable => edit.Replace(variable, name!));
    }

    /// <summary>Takes the blank lines after the statement along, so that several removals leave no hole.</summary>
    private static void RemoveUpToNext(SyntaxNode statement, Edit edit)
    {
        var next = statement.NextToken();
        int end = next.LeadingTrivia.Where(Comments.IsComment).Select(comment => comment.FullSpan.Start).DefaultIfEmpty(next.SpanStart).First();
        edit.Replace(TextSpan.FromBounds(statement.SpanStart, end), "");
    }

    private static string TypeFor(SyntaxNode creation) => creation.FirstAncestorOrSelf<VariableDeclarationSyntax>()!.Type.IsVar ? "var" : "string";

    /// <summary>The variable keeps its name, unless that says it is a builder.</summary>
    private static string NameFor(ILocalSymbol local, SyntaxNode creation, Edit edit)
    {
        var declarator = creation.FirstAncestorOrSelf<VariableDeclaratorSyntax>()!;
        var scope = declarator.Ancestors().First(outer => outer is BlockSyntax or SwitchStatementSyntax or CompilationUnitSyntax);
        return BuilderNames.Contains(local.Name.ToLowerInvariant()) ? edit.LocalName(scope, "text", "result")
            : BuilderSuffixes.FirstOrDefault(suffix => local.Name.EndsWith(suffix, StringComparison.Ordinal)) is { } ending
                ? edit.LocalName(scope, local.Name.Substring(0, local.Name.Length - ending.Length), "text")
            : declarator.Identifier.Text;
    }
}
