namespace Headroom.CodeFixes.Editing;

internal static class CutEdits
{
    /// <summary>A chain of cuts, on a span of the string. The caller imports <c>System</c>.</summary>
    public static string SpanOf(this Edit edit, SyntaxNode copy, List<Cut> cuts, CutGuard guard)
    {
        var first = cuts[0];

        // A first Substring can become the AsSpan itself.
        var asSpan = first.IsSubstring && guard != CutGuard.Whole ? first : null;
        var changes = cuts.Where(cut => cut.IsSubstring)
            .Select(cut => (cut.Location.SourceSpan, cut == asSpan ? "AsSpan" : "Slice"))
            .ToList();
        if (first.Kind == CutKind.OfCapture)
        {
            changes.Add((first.Location.SourceSpan, "ValueSpan"));
        }
        else if (asSpan is null)
        {
            // An argument, unlike a receiver, may need parentheses.
            string source = first.Receiver.ToString();
            if (Code.Receiver(source) != source)
            {
                changes.AddRange([(new(first.Receiver.SpanStart, 0), "("), (After(first.Receiver), ")")]);
            }

            changes.Add((After(first.Receiver), TextEdits.AsSpan(first.Receiver, mayBeNull: guard == CutGuard.Whole)));
        }
        else if (guard == CutGuard.Rest)
        {
            changes.Add((After(first.Arguments!.Arguments[0]), $", {RestLength(first, edit)}"));
        }

        return edit.Text(copy, changes);
    }

    private static TextSpan After(SyntaxNode node) => new(node.Span.End, 0);

    private static string RestLength(Cut substring, Edit edit)
    {
        string length = TextEdits.LengthOf(substring.Receiver);
        string start = edit.Text(substring.Arguments!.Arguments[0]);
        return start == "0" ? length : $"{length} - {Code.Operand(start, Precedence.Multiplicative)}";
    }
}
