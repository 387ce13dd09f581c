using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class CultureSearchRewriter() : Rewriter<CultureSearch>(new CultureSearchAnalyzer(), "Compare ordinally")
{
    protected override void Rewrite(CultureSearch search, Edit edit)
    {
        string comparison = $"{edit.Type("System.StringComparison", search.Site)}.{search.Comparison}";
        if (search.Site is BinaryExpressionSyntax test)
        {
            string Side(SyntaxNode side) => edit.Text(side, search.Folds.Where(side.Span.Contains).Select(fold => (fold, "")));
            string call = search.CallsOnLeft ? $"{Side(test.Left)}.Equals({Side(test.Right)}, {comparison})" : $"string.Equals({Side(test.Left)}, {Side(test.Right)}, {comparison})";
            edit.ReplaceApart(test, test.IsKind(SyntaxKind.NotEqualsExpression) ? $"!{call}" : call);
            return;
        }

        search.Folds.ForEach(fold => edit.Replace(fold, ""));
        var arguments = ((InvocationExpressionSyntax)search.Site).ArgumentList.Arguments;
        if (search.Flag is { } flag)
        {
            edit.Replace(flag, comparison);
        }
        else
        {
            edit.Insert(arguments.Span.End, $", {(arguments.Any(argument => argument.NameColon is not null) ? "comparisonType: " : "")}{comparison}");
        }
    }
}
