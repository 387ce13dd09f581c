namespace Headroom.CodeFixes.Editing;

/// <summary>Takes a member out of its type together with the comments that are about it.</summary>
internal static class MemberEdits
{
    /// <summary>The member, the comments directly above it and those at the end of its last line.</summary>
    public static TextSpan SpanWithComments(this Edit edit, MemberDeclarationSyntax member)
    {
        var lines = edit.Layout.Text.Lines;
        int start = member.SpanStart;
        foreach (var trivia in member.GetLeadingTrivia().Reverse())
        {
            bool isAdjacent = lines.IndexOf(start) - lines.IndexOf(trivia.FullSpan.End - 1) <= 1;
            if (trivia.IsDirective || !isAdjacent)
            {
                break;
            }

            start = trivia.IsComment() ? trivia.FullSpan.Start : start;
        }

        return TextSpan.FromBounds(start, StatementEdits.EndOfComments(member));
    }

    /// <summary>Removes the <see cref="SpanWithComments"/>, and a blank line that would be left over.</summary>
    /// <param name="changes">Disjoint parts of that span, and what stands for them in the result.</param>
    /// <returns>The code, ready to be placed elsewhere.</returns>
    public static string Cut(
        this Edit edit, MemberDeclarationSyntax member, IEnumerable<(TextSpan Span, string Text)> changes)
    {
        var (layout, span) = (edit.Layout, edit.SpanWithComments(member));
        string indent = layout.IndentAt(member.SpanStart);
        string code = "";
        int position = span.Start;
        foreach (var (part, text) in changes.OrderBy(change => change.Span.Start).ThenBy(change => change.Span.End))
        {
            code += layout.Read(TextSpan.FromBounds(position, part.Start), indent) + text;
            position = part.End;
        }

        edit.Replace(WithItsLines(span, layout), "");
        return code + layout.Read(TextSpan.FromBounds(position, span.End), indent);
    }

    private static TextSpan WithItsLines(TextSpan span, Layout layout)
    {
        var lines = layout.Text.Lines;
        var (first, last) = (lines.IndexOf(span.Start), lines.IndexOf(span.End));
        int end = layout.SkipSpaces(span.End);
        if (!layout.StartsLine(span.Start) || end < lines[last].End)
        {
            return TextSpan.FromBounds(span.Start, end);
        }

        // A member has a brace on some line above it and on some line below it.
        string above = lines[first - 1].ToString().Trim(), below = lines[last + 1].ToString().Trim();
        if (below == "" && (above == "" || above.Last() == '{'))
        {
            last++;
        }
        else if (above == "" && below.FirstOrDefault() == '}')
        {
            first--;
        }

        return TextSpan.FromBounds(lines[first].Start, lines[last].EndIncludingLineBreak);
    }
}
