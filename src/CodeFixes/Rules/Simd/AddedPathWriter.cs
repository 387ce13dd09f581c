using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Rules.Simd;

/// <summary>Writes the copy of a kernel, with its own guard, beside the original.</summary>
internal sealed class AddedPathWriter(AddedPath path, ReplacementWriter copies, Edit edit)
{
    private readonly Guard _guard = path.Guard;
    private readonly SyntaxNode _decision = path.Guard.Decision.Syntax;

    private Layout Layout => edit.Layout;

    /// <param name="excluded">The tests of the old guard that the new one rules out first.</param>
    public void Write(List<IOperation> excluded)
    {
        edit.Reserve(_guard.IsEarlyExit ? _decision.Parent!.Span : _guard.Branch!.Syntax.Span);
        if (_guard.Decision is ILoopOperation)
        {
            InsertAtLevelOfGuard(StatementEdits.EndOfComments(_decision), "\n" + Copy(_decision));
            return;
        }

        string condition = Copy(_guard.Condition.Syntax);
        if (excluded.Count > 0)
        {
            string oldTests = string.Join(" && ", excluded.Select(edit.Text));
            condition = $"!{Code.Operand(oldTests, Precedence.Unary)} && {condition}";
        }

        if (_decision is ConditionalExpressionSyntax choice)
        {
            AddChoice(choice, condition);
        }
        else if (_guard.RunsWhenTrue)
        {
            AddElseIf((IfStatementSyntax)_decision, condition);
        }
        else
        {
            AddAheadOfFallback(condition);
        }
    }

    private static string Negated(string condition) =>
        condition.StartsWith("!", StringComparison.Ordinal) && Code.PrecedenceOf(condition) == Precedence.Unary
            ? condition.Substring(1)
            : $"!({condition})";

    /// <summary>Where a statement starts, together with the trivia of a kind before it.</summary>
    private static int StartWith(SyntaxNode statement, Func<SyntaxTrivia, bool> belongs) =>
        statement.GetLeadingTrivia()
            .Where(belongs)
            .Select(trivia => trivia.SpanStart)
            .Append(statement.SpanStart)
            .First();

    private string Copy(SyntaxNode original) => copies.Text(original, _decision);

    private void InsertAtLevelOfGuard(int position, string code) =>
        edit.Insert(position, code, indent: Layout.IndentAt(_decision.SpanStart));

    private void AddChoice(ConditionalExpressionSyntax choice, string condition)
    {
        int colon = choice.ColonToken.SpanStart;
        edit.Insert(colon, $": {condition} ? {Copy(choice.WhenTrue)}{(Layout.StartsLine(colon) ? "\n" : " ")}");
    }

    private void AddElseIf(IfStatementSyntax statement, string condition)
    {
        string code = $"else if ({condition}){CopyAfterHeader(statement.Statement)}";
        if (HasElseOnOwnLine(statement))
        {
            InsertAtLevelOfGuard(StatementEdits.EndOfComments(statement.Statement), "\n" + code);
        }
        else
        {
            InsertAtLevelOfGuard(statement.Statement.Span.End, " " + code);
        }
    }

    /// <summary>With no <c>else</c> to follow, one goes on its own line unless braces are cuddled.</summary>
    private bool HasElseOnOwnLine(IfStatementSyntax statement)
    {
        if (statement.Else is { } other)
        {
            return Layout.StartsLine(other.SpanStart);
        }

        var branch = statement.Statement;
        bool cuddlesBraces = branch is BlockSyntax && !Layout.StartsLine(branch.SpanStart);
        return !cuddlesBraces && branch.GetTrailingTrivia().Any(SyntaxKind.EndOfLineTrivia);
    }

    /// <summary>The new path is for those CPUs that would have taken the fallback and can do better.</summary>
    private void AddAheadOfFallback(string newConditionOfFallback)
    {
        string takesFallback = Code.Operand(edit.Text(_guard.Condition), Precedence.And);
        string header = $"if ({takesFallback} && {Code.Operand(Negated(newConditionOfFallback), Precedence.And)})";
        string code = _guard.IsEarlyExit
            ? $"{header}{(Layout.OpensOnOwnLine ? "\n" : " ")}{RestOfBlock()}\n\n"
            : $"{header}{CopyAfterHeader(_guard.Branch!.Syntax)}\nelse ";
        edit.Insert(_decision.SpanStart, code);
    }

    /// <summary>A branch's copy, placed after its header as the original is.</summary>
    private string CopyAfterHeader(SyntaxNode branch)
    {
        if (!Layout.StartsLine(branch.SpanStart))
        {
            return " " + Copy(branch);
        }

        return "\n" + (branch is BlockSyntax ? Copy(branch) : Code.Indent(Copy(branch)));
    }

    /// <summary>
    /// A copy of the statements after an early exit, in braces, that does not run on into the original.
    /// </summary>
    private string RestOfBlock()
    {
        var block = (BlockSyntax)_decision.Parent!;
        var upToExit = TextSpan.FromBounds(
            StartWith(block.Statements[0], trivia => trivia.IsComment()),
            StartWith(path.Original[0].Syntax, trivia => trivia.IsComment() || trivia.IsDirective));
        string text = copies.Text(block, _decision, omitted: upToExit);
        return path.FallsOutOfBlock ? text.Substring(0, text.Length - 1).TrimEnd() + "\n\treturn;\n}" : text;
    }
}
