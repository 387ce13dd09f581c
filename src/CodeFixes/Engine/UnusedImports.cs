namespace Headroom.CodeFixes.Engine;

/// <summary>Removes each <c>using</c> whose last use a fix took away, which would fail a build that enforces IDE0005.</summary>
internal static class UnusedImports
{
    private const string UnnecessaryUsing = "CS8019";

    public static async Task<Solution> RemoveAsync(Solution original, Solution solution, HashSet<DocumentId> files, Verifier verifier, CancellationToken cancellation)
    {
        await verifier.PrepareAsync(solution, files).ConfigureAwait(false);
        var result = solution;
        foreach (var file in files)
        {
            HashSet<TextSpan>? lines = null;
            foreach (var copy in FileCopy.All(solution, file))
            {
                var unused = await FindAsync(copy, verifier, cancellation).ConfigureAwait(false);
                var known = unused.Count == 0 ? [] : await FindAsync(original.GetDocument(copy.Id)!, verifier, cancellation).ConfigureAwait(false);
                var fresh = unused.Where(line => !known.Any(old => old.Text == line.Text)).Select(line => line.Span);
                lines = [.. lines?.Intersect(fresh) ?? fresh];
            }

            if (lines is { Count: > 0 })
            {
                var text = await solution.GetDocument(file)!.GetTextAsync(cancellation).ConfigureAwait(false);
                result = await Patch.ChangeAsync(result, file, WithOrphanedBlankLines(lines, text).Select(line => new TextChange(line, "")), cancellation).ConfigureAwait(false);
            }
        }

        return result;
    }

    /// <summary>The lines that hold an unused <c>using</c> and nothing else. None if disabled code might need them.</summary>
    private static async Task<List<(TextSpan Span, string Text)>> FindAsync(Document document, Verifier verifier, CancellationToken cancellation)
    {
        var root = (await document.GetSyntaxRootAsync(cancellation).ConfigureAwait(false))!;
        var text = await document.GetTextAsync(cancellation).ConfigureAwait(false);
        return Directives.DisabledWords(root).Any()
            ? []
            : [.. from diagnostic in await verifier.DiagnosticsAsync(document).ConfigureAwait(false)
                  where diagnostic.Id == UnnecessaryUsing
                  let line = text.Lines.GetLineFromPosition(diagnostic.Location.SourceSpan.Start)
                  let written = text.ToString(diagnostic.Location.SourceSpan)
                  where line.ToString().Trim() == written && !written.StartsWith("global", StringComparison.Ordinal) && !written.Contains('/')
                  select (line.SpanIncludingLineBreak, written)];
    }

    /// <summary>Adds the blank line after a group of usings that goes away as a whole.</summary>
    private static IEnumerable<TextSpan> WithOrphanedBlankLines(HashSet<TextSpan> lines, SourceText text)
    {
        bool IsBlank(int number) => number < 0 || text.Lines[number].ToString().Trim() is "" or "{";
        foreach (var span in lines)
        {
            yield return span;
            int number = text.Lines.IndexOf(span.Start), above = number;
            while (above >= 0 && lines.Contains(text.Lines[above].SpanIncludingLineBreak))
            {
                above--;
            }

            if (number + 1 < text.Lines.Count && IsBlank(above) && string.IsNullOrWhiteSpace(text.Lines[number + 1].ToString()))
            {
                yield return text.Lines[number + 1].SpanIncludingLineBreak;
            }
        }
    }
}
