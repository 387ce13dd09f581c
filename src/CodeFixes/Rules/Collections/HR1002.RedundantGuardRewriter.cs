using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class RedundantGuardRewriter()
    : Rewriter<RedundantGuard>(new RedundantGuardAnalyzer(), "Drop the lookup")
{
    protected override void Rewrite(RedundantGuard guard, Edit edit)
    {
        string call = Call(guard, edit);
        if (guard.Branch?.Syntax is not IfStatementSyntax branch)
        {
            edit.Replace(guard.Test.Syntax, call);
        }
        else if (guard.Method is null || (branch.Else is null && Fills(branch.Statement, guard)))
        {
            DropTest(guard, branch, call, edit);
        }
        else if (CanKeepOnlyElse(guard, branch))
        {
            edit.Replace(guard.Test.Syntax, "!" + call);
            edit.Replace(TextSpan.FromBounds(branch.CloseParenToken.Span.End, branch.Else!.ElseKeyword.Span.End), "");
        }
        else
        {
            TestWithCall(guard, branch, call, edit);
        }
    }

    /// <summary>The call that does both jobs.</summary>
    private static string Call(RedundantGuard guard, Edit edit)
    {
        if ((guard.Output ?? guard.Value?.Written()) is not { } second)
        {
            return edit.Text(guard.Action);
        }

        var lookup = (InvocationExpressionSyntax)guard.Guard.Syntax;
        string arguments = $"({edit.Text(guard.Entry.Key.Written())}, {edit.Text(second)})";
        return edit.Text(lookup, [(lookup.CalleeName()!.Span, guard.Method!), (lookup.ArgumentList.Span, arguments)]);
    }

    /// <summary>Whether the action is all that a branch does.</summary>
    private static bool Fills(StatementSyntax? body, RedundantGuard guard) =>
        guard.Statement is { Syntax: var statement } and not IReturnOperation
        && (body == statement || (body is BlockSyntax { Statements.Count: 1 } && body == statement.Parent));

    private static bool CanKeepOnlyElse(RedundantGuard guard, IfStatementSyntax branch) =>
        Fills(branch.Statement, guard)
        && guard.Test == guard.Branch!.Condition
        && branch.Else is { Statement: not IfStatementSyntax }
        && !branch.IsBeforeElse();

    /// <summary>The test guards nothing but the action, so its result is not needed.</summary>
    private static void DropTest(RedundantGuard guard, IfStatementSyntax branch, string call, Edit edit)
    {
        var statement = guard.Statement!.Syntax;
        bool discards = guard.Action.Parent is ISimpleAssignmentOperation { Target: IDiscardOperation };
        string action = discards ? $"_ = {call};" : $"{call};";
        if (guard.Test == guard.Branch!.Condition)
        {
            edit.ReplaceStatement(branch, action + CommentBeside(statement, branch));
        }
        else if (guard is { Output: null, Branch.Condition.Syntax: BinaryExpressionSyntax chain }
            && guard.Test.Parent == guard.Branch.Condition)
        {
            edit.Replace(TextSpan.FromBounds(chain.Left.Span.End, chain.Span.End), "");
            edit.Replace(statement, action);
        }
        else
        {
            TestWithCall(guard, branch, call, edit);
        }
    }

    /// <summary>The call moves into the condition.</summary>
    private static void TestWithCall(RedundantGuard guard, IfStatementSyntax branch, string call, Edit edit)
    {
        edit.ReplaceExpression(guard.Test.Syntax, guard.IsNegated ? "!" + call : call);
        if (guard.Statement is IReturnOperation)
        {
            edit.Replace(guard.Action.Syntax, "true");
        }
        else if (Fills(branch.Else?.Statement, guard) && !branch.IsBeforeElse())
        {
            RemoveElse(branch, edit);
        }
        else
        {
            edit.Remove(guard.Statement!.Syntax);
        }
    }

    /// <summary>The comments go with the call, which is now in the condition.</summary>
    private static void RemoveElse(IfStatementSyntax branch, Edit edit)
    {
        var gone = TextSpan.FromBounds(
            StatementEdits.EndOfComments(branch.Statement), StatementEdits.EndOfComments(branch));
        string comments = string.Concat(branch.DescendantTrivia(gone)
            .Where(trivia => trivia.IsComment() && gone.Contains(trivia.Span))
            .Select(comment => edit.Text(comment.Span) + "\n"));
        if (comments.Length > 0 && edit.Layout.StartsLine(branch.SpanStart))
        {
            edit.Insert(branch.SpanStart, comments);
        }

        edit.Replace(gone, "");
    }

    /// <summary>The comment at the end of the action's line, if it can stay when the braces around it go.</summary>
    private static string CommentBeside(SyntaxNode statement, SyntaxNode branch)
    {
        bool endsLine = branch.GetTrailingTrivia().FirstOrDefault().IsKind(SyntaxKind.EndOfLineTrivia);
        if (statement.Span.End == branch.Span.End || !endsLine)
        {
            return "";
        }

        return string.Concat(statement.GetTrailingTrivia()
            .Where(trivia => trivia.IsKind(SyntaxKind.SingleLineCommentTrivia))
            .Select(comment => $" {comment}"));
    }
}
