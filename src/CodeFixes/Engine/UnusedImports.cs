namespace Headroom.CodeFixes.Engine;

/// <summary>Removes each <c>using</c> whose last use a fix took away, which a build may treat as an error.</summary>
internal static class UnusedImports
{
    private const string CompilerId = "CS8019";
    private const string CodeStyleId = "IDE0005";

    /// <summary>Whether a diagnostic is about an unused <c>using</c> that will be removed in the end.</summary>
    public static bool Clears(Diagnostic diagnostic, SyntaxNode root) =>
        diagnostic.Id is CompilerId or CodeStyleId && MayRemoveFrom(root);

    public static async Task<Solution> RemoveAsync(
        EditHistory history, DiagnosticCache diagnostics, CancellationToken cancellation)
    {
        var files = history.ChangedFiles.ToList();
        var unused = await files.InParallelAsync(NewlyUnusedAsync).ConfigureAwait(false);
        var changes = new Dictionary<DocumentId, TextMap>();
        foreach (int i in Enumerable.Range(0, files.Count).Where(i => unused[i].Count > 0))
        {
            var text = await history.Current.GetDocument(files[i])!.GetTextAsync(cancellation).ConfigureAwait(false);
            changes[files[i]] = new(WithOrphanedBlankLines(unused[i], text)
                .Select(number => new TextChange(text.Lines[number].SpanIncludingLineBreak, "")));
        }

        return await history.Current.ChangeAsync(changes, cancellation).ConfigureAwait(false);

        // The numbers of the lines that no target needs now.
        async Task<HashSet<int>> NewlyUnusedAsync(DocumentId file)
        {
            HashSet<int>? lines = null;
            foreach (var copy in history.Current.CopiesOf(file))
            {
                var now = await FindAsync(copy, diagnostics, cancellation).ConfigureAwait(false);
                if (now.Count > 0)
                {
                    var original = history.Original.GetDocument(copy.Id)!;
                    var earlier = await FindAsync(original, diagnostics, cancellation).ConfigureAwait(false);
                    now.RemoveAll(line => earlier.Exists(old => old.ToString() == line.ToString()));
                }

                var numbers = now.Select(line => line.LineNumber);
                lines = [.. lines?.Intersect(numbers) ?? numbers];
            }

            return lines!;
        }
    }

    /// <summary>Code that this build leaves out may need any of them.</summary>
    private static bool MayRemoveFrom(SyntaxNode root) => !root.DisabledCode().Any();

    /// <summary>A line that a global using makes needless here may be needed in another build.</summary>
    private static async Task<bool> MayLackGlobalUsingsAsync(Document document, CancellationToken cancellation)
    {
        var file = await TargetDocument.LoadAsync(document, cancellation).ConfigureAwait(false);
        return file.Context.Project.OtherBuilds.Vary(BuildSettings.Usings, file.Model.SyntaxTree);
    }

    /// <summary>The lines that hold an unused <c>using</c> and nothing else.</summary>
    private static async Task<List<TextLine>> FindAsync(
        Document document, DiagnosticCache diagnostics, CancellationToken cancellation)
    {
        var root = await document.GetSyntaxRootAsync(cancellation).ConfigureAwait(false);
        if (!MayRemoveFrom(root!) || await MayLackGlobalUsingsAsync(document, cancellation).ConfigureAwait(false))
        {
            return [];
        }

        var text = await document.GetTextAsync(cancellation).ConfigureAwait(false);
        return [.. from diagnostic in await diagnostics.OfCompilerAsync(document).ConfigureAwait(false)
                   where diagnostic.Id == CompilerId
                   let line = text.Lines.GetLineFromPosition(diagnostic.Location.SourceSpan.Start)
                   let written = text.ToString(diagnostic.Location.SourceSpan)
                   where line.ToString().Trim() == written && !written.Contains('/')
                   where !written.StartsWith("global", StringComparison.Ordinal)
                   select line];
    }

    /// <summary>Adds the blank line after a group of usings that goes away as a whole.</summary>
    private static IEnumerable<int> WithOrphanedBlankLines(HashSet<int> lines, SourceText text)
    {
        foreach (int number in lines)
        {
            yield return number;
            int above = number;
            while (lines.Contains(above))
            {
                above--;
            }

            bool startsGroup = above < 0 || Trimmed(above) is "" or "{";
            if (startsGroup && number + 1 < text.Lines.Count && Trimmed(number + 1).Length == 0)
            {
                yield return number + 1;
            }
        }

        string Trimmed(int number) => text.Lines[number].ToString().Trim();
    }
}
