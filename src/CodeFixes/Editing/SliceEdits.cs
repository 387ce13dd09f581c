namespace Headroom.CodeFixes.Editing;

internal static class SliceEdits
{
    /// <summary>
    /// What makes a use of an array one of a span. Only what stands around the bounds changes, since they may use the
    /// array themselves.
    /// </summary>
    public static IEnumerable<(TextSpan Span, string Text)> Of(ArrayUse use)
    {
        if (use.Slice is not { } slice)
        {
            return [];
        }

        var bounds = use.Bounds;
        if (bounds.Count == 0 || (bounds.Count == 1 && bounds[0].ToString() == "0"))
        {
            return [(TextSpan.FromBounds(use.Array.Span.End, slice.End), "")];
        }

        return
        [
            (TextSpan.FromBounds(use.Array.Span.End, bounds[0].SpanStart), ".Slice("),
            (TextSpan.FromBounds(bounds.Last().Span.End, slice.End), ")"),
        ];
    }
}
