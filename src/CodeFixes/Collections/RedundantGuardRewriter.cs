using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class RedundantGuardRewriter() : Rewriter<RedundantGuard>(new RedundantGuardAnalyzer(), "Drop the lookup")
{
    protected override void Rewrite(RedundantGuard guard, Edit edit)
    {
        string call = Call(guard, edit);
        if (guard.Branch?.Syntax is not IfStatementSyntax branch)
        {
            edit.Replace(guard.Test.Syntax, call);
            return;
        }

        var statement = guard.Statement!.Syntax;
        string action = guard.Statement is IExpressionStatementOperation { Operation: ISimpleAssignmentOperation { Target: IDiscardOperation } } ? $"_ = {call};" : $"{call};";
        bool isAlone = guard.Statement is not IReturnOperation;
        bool FillsBranch(StatementSyntax? body) => isAlone && (body == statement || (body is BlockSyntax { Statements.Count: 1 } && body == statement.Parent));
        bool isWholeCondition = guard.Test == guard.Branch.Condition;
        if (guard.Method is null || (FillsBranch(branch.Statement) && branch.Else is null && isWholeCondition))
        {
            edit.ReplaceStatement(branch, action + KeptBeside(statement, branch));
        }
        else if (FillsBranch(branch.Statement) && branch.Else is null && guard.Branch.Condition is IBinaryOperation chain && chain.RightOperand == guard.Test
            && chain.Syntax is BinaryExpressionSyntax operands && guard.Argument is not ArgumentSyntax)
        {
            edit.Replace(TextSpan.FromBounds(operands.Left.Span.End, operands.Span.End), "");
            edit.Replace(statement, action);
        }
        else if (FillsBranch(branch.Statement) && branch.Else is { Statement: not IfStatementSyntax } && isWholeCondition && !branch.IsBeforeElse())
        {
            edit.Replace(guard.Test.Syntax, "!" + call);
            edit.Replace(TextSpan.FromBounds(branch.CloseParenToken.Span.End, branch.Else.ElseKeyword.Span.End), "");
        }
        else
        {
            edit.ReplaceExpression(guard.Test.Syntax, guard.IsNegated ? "!" + call : call);
            RemoveAction(guard, branch, FillsBranch(branch.Else?.Statement), edit);
        }
    }

    private static void RemoveAction(RedundantGuard guard, IfStatementSyntax branch, bool fillsElse, Edit edit)
    {
        if (guard.Statement is IReturnOperation)
        {
            edit.Replace(guard.Action.Syntax, "true");
        }
        else if (fillsElse && !branch.IsBeforeElse())
        {
            // The comments go with the call, which is now in the condition.
            var gone = TextSpan.FromBounds(StatementEdits.EndOfComments(branch.Statement), StatementEdits.EndOfComments(branch));
            var comments = branch.DescendantTrivia(gone).Where(trivia => trivia.IsComment() && gone.Contains(trivia.Span)).ToList();
            if (comments.Count > 0 && edit.Layout.StartsLine(branch.SpanStart))
            {
                edit.Insert(branch.SpanStart, string.Concat(comments.Select(comment => edit.Text(comment.Span) + "\n")));
            }

            edit.Replace(gone, "");
        }
        else
        {
            edit.Remove(guard.Statement!.Syntax);
        }
    }

    /// <summary>The comment at the end of the action's line, if it can stay there when the braces around it go.</summary>
    private static string KeptBeside(SyntaxNode statement, SyntaxNode branch) =>
        statement.Span.End < branch.Span.End && branch.GetTrailingTrivia().FirstOrDefault().IsKind(SyntaxKind.EndOfLineTrivia)
            ? string.Concat(statement.GetTrailingTrivia().Where(trivia => trivia.IsKind(SyntaxKind.SingleLineCommentTrivia)).Select(comment => $" {comment}"))
            : "";

    private static string Call(RedundantGuard guard, Edit edit)
    {
        if (guard.Argument is null)
        {
            return edit.Text(guard.Action);
        }

        var lookup = (InvocationExpressionSyntax)guard.Guard.Syntax;
        string arguments = $"({edit.Text(guard.Entry.Key.Written())}, {edit.Text(guard.Argument)})";
        return edit.Text(lookup, [(Calls.NameOf(lookup)!.Span, guard.Method!), (lookup.ArgumentList.Span, arguments)]);
    }
}
