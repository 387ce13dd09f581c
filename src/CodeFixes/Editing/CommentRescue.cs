namespace Headroom.CodeFixes.Editing;

/// <summary>Puts back the comments that a site's changes would delete.</summary>
internal sealed class CommentRescue(List<Change> changes, SyntaxNode root, Layout layout)
{
    private readonly List<Change> _result = [];

    /// <summary>For each comment, where in <see cref="Written"/> to look for the next one with the same text.</summary>
    private readonly Dictionary<string, int> _searchFrom = [];

    /// <summary>Moving a comment may change its indentation, so white space does not count.</summary>
    private string Written => field ??= Squeeze(string.Concat(changes.Select(change => change.Text)));

    /// <summary>The changes with the lost comments added. Null if a directive or hidden code is lost.</summary>
    public List<Change>? Run()
    {
        var lost = new List<SyntaxTrivia>();
        foreach (var change in changes)
        {
            lost.Clear();
            foreach (var trivia in root.TriviaIn(change.Span).Where(MustStay))
            {
                if (!TakeCopyOf(trivia))
                {
                    lost.Add(trivia);
                }
            }

            if (!lost.TrueForAll(Comments.IsComment))
            {
                return null;
            }

            _result.Add(lost.Count == 0 ? change : change with { Text = Restore(change, lost) });
        }

        return _result;
    }

    private static bool MustStay(SyntaxTrivia trivia) =>
        trivia.IsComment() || trivia.IsDirective || trivia.IsKind(SyntaxKind.DisabledTextTrivia);

    private static string Squeeze(string text) => new([.. text.Where(character => !char.IsWhiteSpace(character))]);

    /// <summary>Whether the new text has a copy that no other trivia has taken.</summary>
    private bool TakeCopyOf(SyntaxTrivia trivia)
    {
        string wanted = Squeeze(trivia.ToFullString());
        int found = Written.IndexOf(wanted, _searchFrom.GetOrAdd(wanted, () => 0), StringComparison.Ordinal);
        _searchFrom[wanted] = found < 0 ? Written.Length : found + wanted.Length;
        return found >= 0;
    }

    /// <returns>The new text of the change. The comments may also go into a change of their own.</returns>
    private string Restore(Change change, List<SyntaxTrivia> comments)
    {
        int start = change.Span.Start;
        string lines = string.Concat(comments.Select(comment => layout.Read(comment.FullSpan).TrimEnd() + "\n"));
        if (TakesInIndentation(change))
        {
            string block = layout.IndentAt(start) + layout.Write(lines.TrimEnd('\n'), start);
            return block + layout.BreakAt(start) + change.Text;
        }

        if (layout.StartsLine(start))
        {
            AddBlankLineAbove(start);
            return layout.Write(lines, start) + change.Text;
        }

        if (comments.TrueForAll(comment => comment.IsKind(SyntaxKind.MultiLineCommentTrivia)))
        {
            return $"{change.Text} {string.Join(" ", comments)}";
        }

        // A line comment cannot stay inside a line, so it moves above its statement.
        if (UntouchedStatementStart(start) is not { } above)
        {
            return layout.Write(" " + lines, start) + change.Text;
        }

        _result.Add(new(new TextSpan(above, 0), layout.Write(lines, above), IsShared: false));
        return change.Text;
    }

    /// <summary>Whether a change replaces whole indented lines, with indented lines or with none.</summary>
    private bool TakesInIndentation(Change change)
    {
        int start = change.Span.Start;
        bool startsLine = layout.Text.Lines.GetLineFromPosition(start).Start == start;
        bool startsInIndent = startsLine && layout.SkipSpaces(start) > start;
        return startsInIndent && change.Text.FirstOrDefault() is '\0' or ' ' or '\t';
    }

    /// <summary>Style analyzers want a blank line between a statement and a comment on the next one.</summary>
    private void AddBlankLineAbove(int start)
    {
        var line = layout.Text.Lines.GetLineFromPosition(start);
        var previous = root.FindToken(start).GetPreviousToken();
        bool followsStatement = previous.IsKind(SyntaxKind.SemicolonToken) && previous.FullSpan.End == line.Start;
        bool isAboveChanged = changes.Exists(other => other.Span.Start < start && other.Span.End >= previous.Span.End);
        if (followsStatement && !isAboveChanged && line.Start < start)
        {
            _result.Add(new(new TextSpan(line.Start, 0), layout.BreakAt(start), IsShared: false));
        }
    }

    /// <summary>The start of the statement or member around a position, unless a change covers it.</summary>
    private int? UntouchedStatementStart(int position)
    {
        int? start = root.FindToken(position).Parent?.AncestorsAndSelf()
            .Where(node => node is (StatementSyntax and not BlockSyntax) or MemberDeclarationSyntax)
            .FirstOrDefault(node => layout.StartsLine(node.SpanStart))?.SpanStart;
        return changes.Exists(other => other.Span.Start < start && start < other.Span.End) ? null : start;
    }
}
