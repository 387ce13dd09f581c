namespace Headroom.CodeFixes.Rules.Runtime;

internal static class UsingEdits
{
    /// <summary>Removes a <c>using</c>, and its braces unless they bound a name or a lifetime.</summary>
    /// <param name="changed">The parts of the body in which the caller may replace line breaks.</param>
    public static void RemoveUsing(this Edit edit, UsingStatementSyntax statement, List<TextSpan> changed)
    {
        edit.Reserve(statement.Span);
        var body = statement.Statement.Span;
        if (statement.Statement is BlockSyntax block && CanUnwrap(statement, block, edit))
        {
            body = ContentOf(block, edit.Layout.Text);
            edit.Replace(TextSpan.FromBounds(body.End, block.Span.End), "");
        }

        int headerEnd = statement.CloseParenToken.Span.End;
        if (HasDirectiveBefore(body, statement))
        {
            // The directive has to keep its own line.
            edit.Replace(TextSpan.FromBounds(statement.SpanStart, headerEnd), "");
        }
        else if (statement.Parent is UsingStatementSyntax outer && !HasDirectiveBefore(body, outer))
        {
            // The body keeps its place below the stack of headers.
            edit.Replace(TextSpan.FromBounds(outer.CloseParenToken.Span.End, headerEnd), "");
        }
        else
        {
            edit.Replace(TextSpan.FromBounds(statement.SpanStart, body.Start), "");
            Outdent(statement, body, changed, edit);
        }
    }

    private static bool HasDirectiveBefore(TextSpan body, SyntaxNode statement) =>
        Directives.AreInside(statement, TextSpan.FromBounds(statement.SpanStart, body.Start));

    /// <summary>What stands between the braces, without the white space around it.</summary>
    private static TextSpan ContentOf(BlockSyntax block, SourceText text)
    {
        var inside = TextSpan.FromBounds(block.OpenBraceToken.Span.End, block.CloseBraceToken.SpanStart);
        string content = text.ToString(inside);
        return new(inside.End - content.TrimStart().Length, content.Trim().Length);
    }

    private static bool CanUnwrap(UsingStatementSyntax statement, BlockSyntax block, Edit edit)
    {
        if (statement.Parent is not BlockSyntax outer || Directives.AreInside(statement))
        {
            return false;
        }

        // A comment at the end of the block would swallow the code that follows on the brace's line.
        if (EndsInComment(block) && !EndsLine(block, edit.Layout))
        {
            return false;
        }

        // A `using` declaration in the block would be disposed of later.
        if (outer.Statements.Last() != statement && block.Statements.Any(IsUsingDeclaration))
        {
            return false;
        }

        return !MayClash(block, outer, edit.Model);
    }

    private static bool EndsInComment(BlockSyntax block) =>
        block.CloseBraceToken.GetPreviousToken().TrailingTrivia.Concat(block.CloseBraceToken.LeadingTrivia)
            .Any(Comments.IsComment);

    private static bool EndsLine(SyntaxNode node, Layout layout) =>
        layout.SkipSpaces(node.Span.End) == layout.Text.Lines.GetLineFromPosition(node.Span.End).End;

    private static bool IsUsingDeclaration(StatementSyntax statement) =>
        statement is LocalDeclarationStatementSyntax local && local.UsingKeyword.IsKind(SyntaxKind.UsingKeyword);

    /// <summary>Whether a name that the block declares may mean something else in the block around it.</summary>
    private static bool MayClash(BlockSyntax block, BlockSyntax outer, SemanticModel model)
    {
        if (block.Statements.Any(inner => inner is LocalFunctionStatementSyntax or LabeledStatementSyntax))
        {
            return true;
        }

        var locals = ((IBlockOperation)model.GetOperation(block)!).Locals;
        return outer.DescendantTokens(node => node != block.Parent)
            .Select(token => token.ValueText)
            .Concat(Directives.DisabledWords(outer))
            .Intersect(locals.Select(local => local.Name))
            .Any();
    }

    /// <summary>Moves the later lines of the body out to the depth of the statement.</summary>
    private static void Outdent(SyntaxNode statement, TextSpan body, List<TextSpan> changed, Edit edit)
    {
        var layout = edit.Layout;
        var lines = layout.Text.Lines;
        string outer = layout.IndentAt(statement.SpanStart);
        string inner = layout.IndentAt(body.Start);
        if (inner.Length <= outer.Length)
        {
            return;
        }

        for (int number = lines.IndexOf(body.Start) + 1; number <= lines.IndexOf(body.End); number++)
        {
            int start = lines[number].Start;
            var extra = TextSpan.FromBounds(start + outer.Length, start + inner.Length);
            bool isIndented = layout.IndentAt(start).StartsWith(inner, StringComparison.Ordinal);
            if (isIndented && !IsInString(start, statement) && !changed.Exists(extra.OverlapsWith))
            {
                edit.Replace(extra, "");
            }
        }
    }

    private static bool IsInString(int position, SyntaxNode statement)
    {
        var token = statement.FindToken(position);
        return token.Span.Contains(position)
            || token.Parent!.AncestorsAndSelf()
                .Any(node => node is InterpolatedStringExpressionSyntax && node.SpanStart < position);
    }
}
