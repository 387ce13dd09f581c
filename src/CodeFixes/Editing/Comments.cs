namespace Headroom.CodeFixes.Editing;

/// <summary>Puts back the comments that a site's changes would delete.</summary>
internal static class Comments
{
    private static readonly char[] TrimmedChars = { '\n', '\t', ' ', '\r' };

    private static readonly char[] SpaceOrTab = { ' ', '\t' };

    public static bool IsComment(this SyntaxTrivia trivia) =>
        trivia.Kind() is SyntaxKind.SingleLineCommentTrivia or SyntaxKind.MultiLineCommentTrivia
            or SyntaxKind.SingleLineDocumentationCommentTrivia or SyntaxKind.MultiLineDocumentationCommentTrivia;

    /// <summary>The changes with the lost comments added, or null if they would lose a directive or disabled code.</summary>
    public static List<Change>? Rescue(List<Change> changes, SyntaxNode root, Layout layout)
    {
        string? written = null;
        var searchFrom = new Dictionary<string, int>();
        bool IsLost(SyntaxTrivia trivia)
        {
            // Moving a comment may change its indentation, so white space does not count.
            written ??= Squeeze(string.Concat(changes.Select(change => change.Text)));
            string wanted = Squeeze(trivia.ToFullString());
            int found = written.IndexOf(wanted, searchFrom.TryGetValue(wanted, out int start) ? start : 0, StringComparison.Ordinal);
            searchFrom[wanted] = found < 0 ? written.Length : found + wanted.Length;
            return found < 0;
        }

        var result = new List<Change>();
        foreach (var change in changes)
        {
            var lost = root.TriviaIn(change.Span).Where(trivia => (trivia.IsComment() || trivia.IsDirective || trivia.IsKind(SyntaxKind.DisabledTextTrivia)) && IsLost(trivia)).ToList();
            if (!lost.All(IsComment))
            {
                return null;
            }

            result.Add(lost.Count == 0 ? change : Restore(change, lost, root, layout, changes, result));
        }

        return result;
    }

    private static Change Restore(Change change, List<SyntaxTrivia> comments, SyntaxNode root, Layout layout, List<Change> changes, List<Change> result)
    {
        int start = change.Span.Start;
        string lines = string.Concat(comments.Select(comment => layout.Read(comment.FullSpan).TrimEnd(TrimmedChars) + "\n"));
        if (layout.Text.Lines.GetLineFromPosition(start).Start == start && layout.SkipSpaces(start) > start && change.Text.TrimStart(SpaceOrTab) is var code
            && (code.Length == 0 || code.Length < change.Text.Length))
        {
            return change with { Text = layout.IndentAt(start) + layout.Write(lines.TrimEnd('\n'), start) + layout.BreakAt(start) + change.Text };
        }

        if (layout.StartsLine(start))
        {
            // Style analyzers want a blank line between a statement and a comment on the next one.
            var line = layout.Text.Lines.GetLineFromPosition(start);
            var previous = root.FindToken(start).GetPreviousToken();
            if (previous.IsKind(SyntaxKind.SemicolonToken) && previous.FullSpan.End == line.Start && line.Start < start
                && !changes.Any(other => other.Span.Start < start && other.Span.End >= previous.Span.End))
            {
                result.Add(new(new TextSpan(line.Start, 0), layout.BreakAt(start), IsShared: false));
            }

            return change with { Text = layout.Write(lines, start) + change.Text };
        }

        if (comments.All(comment => comment.IsKind(SyntaxKind.MultiLineCommentTrivia)))
        {
            return change with { Text = $"{change.Text} {string.Join(" ", comments)}" };
        }

        // A line comment cannot stay inside a line, so it moves above its statement.
        var owner = root.FindToken(start).Parent?.AncestorsAndSelf()
            .FirstOrDefault(node => node is (StatementSyntax and not BlockSyntax) or MemberDeclarationSyntax && layout.StartsLine(node.SpanStart));
        if (owner is null || changes.Any(other => other.Span.Start < owner.SpanStart && owner.SpanStart < other.Span.End))
        {
            return change with { Text = layout.Write(" " + lines, start) + change.Text };
        }

        result.Add(new(new TextSpan(owner.SpanStart, 0), layout.Write(lines, owner.SpanStart), IsShared: false));
        return change;
    }

    private static string Squeeze(string text) => new([.. text.Where(character => !char.IsWhiteSpace(character))]);
}
