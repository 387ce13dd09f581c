using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class CultureSearchRewriter()
    : Rewriter<CultureUse>(new CultureSearchAnalyzer(), "Leave the culture out")
{
    protected override void Rewrite(CultureUse finding, Edit edit)
    {
        if (finding is CharCase change)
        {
            change.Names.ForEach(name => edit.Replace(name, $"{name.Identifier.ValueText}Invariant"));
        }
        else
        {
            CompareOrdinally((CultureSearch)finding, edit);
        }
    }

    private static void CompareOrdinally(CultureSearch search, Edit edit)
    {
        // An operator is written anew as a whole, so a comparison inside its operands is left for the next time.
        var replaced = default(TextSpan);
        foreach (var comparison in search.Comparisons)
        {
            if (replaced.Contains(comparison.Site.Span))
            {
                continue;
            }

            string mode = $"{edit.Type("System.StringComparison", comparison.Site)}.{comparison.Mode}";
            if (comparison.Site is BinaryExpressionSyntax test)
            {
                ReplaceOperator(comparison, test, mode, edit);
                replaced = test.Span;
            }
            else
            {
                PassMode(comparison, mode, edit);
            }
        }
    }

    private static void ReplaceOperator(SlowComparison comparison, BinaryExpressionSyntax test, string mode, Edit edit)
    {
        string call = comparison.CallsOnLeft
            ? $"{Side(test.Left)}.Equals({Side(test.Right)}, {mode})"
            : $"string.Equals({Side(test.Left)}, {Side(test.Right)}, {mode})";
        edit.ReplaceApart(test, test.IsKind(SyntaxKind.NotEqualsExpression) ? $"!{call}" : call);

        string Side(SyntaxNode side) =>
            edit.Text(side, comparison.CaseChanges.Where(side.Span.Contains).Select(change => (change, "")));
    }

    private static void PassMode(SlowComparison comparison, string mode, Edit edit)
    {
        comparison.CaseChanges.ForEach(change => edit.Replace(change, ""));
        if (comparison.Flag is { } flag)
        {
            edit.Replace(flag, mode);
            return;
        }

        var list = ((InvocationExpressionSyntax)comparison.Site).ArgumentList;
        edit.Insert(list.Arguments.Span.End, PlainCall.IsPositional(list) ? $", {mode}" : $", comparisonType: {mode}");
    }
}
