namespace Headroom.CodeFixes.Runtime;

internal static class UsingEdits
{
    /// <summary>Removes a <c>using</c> statement but not its body. The braces go too, unless they still bound a name or a lifetime.</summary>
    /// <param name="changed">The parts of the body in which the caller may replace line breaks.</param>
    public static void RemoveUsing(this Edit edit, UsingStatementSyntax statement, IEnumerable<TextSpan> changed)
    {
        var text = edit.Layout.Text;
        var body = statement.Statement.Span;
        edit.Claim(statement.Span);
        if (statement.Statement is BlockSyntax block && CanUnwrap(statement, block, edit))
        {
            int start = block.SpanStart + 1, end = block.Span.End - 1;
            while (char.IsWhiteSpace(text[start]))
            {
                start++;
            }

            while (char.IsWhiteSpace(text[end - 1]))
            {
                end--;
            }

            body = TextSpan.FromBounds(start, end);
            edit.Replace(TextSpan.FromBounds(end, block.Span.End), "");
        }

        if (Directives.AreInside(statement, TextSpan.FromBounds(statement.SpanStart, body.Start)))
        {
            // The directive has to keep its own line.
            edit.Replace(TextSpan.FromBounds(statement.SpanStart, statement.CloseParenToken.Span.End), "");
        }
        else if (statement.Parent is UsingStatementSyntax outer && !Directives.AreInside(outer, TextSpan.FromBounds(outer.SpanStart, body.Start)))
        {
            // The body keeps its place below the stack of headers.
            edit.Replace(TextSpan.FromBounds(outer.CloseParenToken.Span.End, statement.CloseParenToken.Span.End), "");
        }
        else
        {
            edit.Replace(TextSpan.FromBounds(statement.SpanStart, body.Start), "");
            Outdent(edit, statement, body, [.. changed]);
        }
    }

    private static bool CanUnwrap(UsingStatementSyntax statement, BlockSyntax block, Edit edit)
    {
        bool endsInComment = block.Statements.LastOrDefault()?.GetTrailingTrivia().Concat(block.CloseBraceToken.LeadingTrivia).Any(Comments.IsComment) == true;
        bool endsLine = edit.Layout.SkipSpaces(block.Span.End) == edit.Layout.Text.Lines.GetLineFromPosition(block.Span.End).End;
        if (statement.Parent is not BlockSyntax outer || Directives.AreInside(statement) || (endsInComment && !endsLine)
            || block.Statements.Any(inner => inner is LocalFunctionStatementSyntax or LabeledStatementSyntax)
            || (outer.Statements.Last() != statement && block.Statements.Any(inner => inner is LocalDeclarationStatementSyntax { UsingKeyword.RawKind: not 0 })))
        {
            return false;
        }

        var names = new HashSet<string>(((IBlockOperation)edit.Model.GetOperation(block)!).Locals.Select(local => local.Name));
        return names.Count == 0
            || !outer.DescendantTokens(node => node != statement).Select(token => token.ValueText).Concat(Directives.DisabledWords(outer)).Any(names.Contains);
    }

    /// <summary>Moves the later lines of the body out to the depth of the statement, other than lines inside a string.</summary>
    private static void Outdent(Edit edit, SyntaxNode statement, TextSpan body, List<TextSpan> changed)
    {
        var (layout, lines) = (edit.Layout, edit.Layout.Text.Lines);
        string outer = layout.IndentAt(statement.SpanStart), inner = layout.IndentAt(body.Start);
        for (int number = lines.IndexOf(body.Start) + 1; number <= lines.IndexOf(body.End) && inner.Length > outer.Length; number++)
        {
            int start = lines[number].Start;
            var token = statement.FindToken(start);
            bool isInString = token.Span.Contains(start) || token.Parent!.AncestorsAndSelf().Any(node => node is InterpolatedStringExpressionSyntax && node.SpanStart < start);
            var extra = TextSpan.FromBounds(start + outer.Length, start + inner.Length);
            if (!isInString && layout.IndentAt(start).StartsWith(inner, StringComparison.Ordinal) && !changed.Any(extra.OverlapsWith))
            {
                edit.Replace(extra, "");
            }
        }
    }
}
