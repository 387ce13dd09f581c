using Headroom.Analyzers.Rules.Queries;

namespace Headroom.CodeFixes.Rules.Queries;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class NeedlessCopyRewriter() : Rewriter<NeedlessCopy>(new NeedlessCopyAnalyzer(), "Drop the copy")
{
    protected override void Rewrite(NeedlessCopy copy, Edit edit)
    {
        var (call, access) = (copy.Call.Syntax, copy.Access);
        if (copy.TakesSpan)
        {
            edit.Replace(TextSpan.FromBounds(access.Name.SpanStart, call.Span.End), "Span");
        }
        else if (copy.Guarded is var (loop, guard))
        {
            var (setup, source) = edit.Prepare(guard.Source, guard, Scopes.Beside(loop.Syntax));
            edit.InsertBefore(loop.Syntax, setup!);
            edit.Replace(call, source);
        }
        else if (access.Expression is ParenthesizedExpressionSyntax query)
        {
            edit.ReplaceExpression(call, edit.Text(query.Expression));
        }
        else
        {
            edit.Replace(CallSpan(copy), "");
        }

        if (copy.Size is { } size)
        {
            edit.Replace(size, "Count()");
        }
    }

    /// <summary>The call with the line break before it, unless a comment stands there.</summary>
    private static TextSpan CallSpan(NeedlessCopy copy)
    {
        var (call, access) = (copy.Call.Syntax, copy.Access);
        var gap = access.Expression.GetTrailingTrivia().Concat(access.OperatorToken.LeadingTrivia);
        if (!gap.Any(Comments.IsComment))
        {
            return TextSpan.FromBounds(access.Expression.Span.End, call.Span.End);
        }

        var next = call.NextToken();
        int end = next.IsKind(SyntaxKind.DotToken) ? next.SpanStart : call.Span.End;
        return TextSpan.FromBounds(access.OperatorToken.SpanStart, end);
    }
}
