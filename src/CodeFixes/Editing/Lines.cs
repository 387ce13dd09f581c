namespace Headroom.CodeFixes.Editing;

/// <summary>The indentation and the ends of a text's lines.</summary>
internal static class Lines
{
    /// <summary>The white space at the start of the line that holds <paramref name="position"/>.</summary>
    public static string IndentAt(this SourceText text, int position)
    {
        int start = text.Lines.GetLineFromPosition(position).Start;
        return text.ToString(TextSpan.FromBounds(start, text.SkipSpaces(start)));
    }

    public static int SkipSpaces(this SourceText text, int position)
    {
        while (position < text.Length && text[position] is ' ' or '\t')
        {
            position++;
        }

        return position;
    }

    /// <summary>The end of the line that holds a position, so that a file with mixed ends keeps its regions.</summary>
    public static string BreakAt(this SourceText text, int position)
    {
        // The last line has none.
        int number = Math.Min(text.Lines.IndexOf(position), text.Lines.Count - 2);
        return number < 0
            ? "\n"
            : text.ToString(TextSpan.FromBounds(text.Lines[number].End, text.Lines[number].EndIncludingLineBreak));
    }
}
