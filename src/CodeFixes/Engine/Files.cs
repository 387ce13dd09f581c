namespace Headroom.CodeFixes.Engine;

/// <summary>
/// A file has one copy for each project and target that compiles it. It is known by the id of the first copy, and all
/// copies are changed alike, so that the host has nothing to merge.
/// </summary>
internal static class Files
{
    /// <summary>All copies of a document, itself included, in an order that does not depend on which it is.</summary>
    public static IEnumerable<Document> CopiesOf(this Solution solution, DocumentId id)
    {
        var document = solution.GetDocument(id)!;
        return solution.GetDocumentIdsWithFilePath(document.FilePath)
            .Select(solution.GetDocument)
            .OfType<Document>()
            .DefaultIfEmpty(document)
            .OrderBy(copy => copy.Project.Name, StringComparer.Ordinal)
            .ThenBy(copy => copy.Project.FilePath, StringComparer.Ordinal);
    }

    public static DocumentId FileOf(this Solution solution, DocumentId copy) => solution.CopiesOf(copy).First().Id;

    public static string Path(this Document document) => document.FilePath ?? document.Name;

    public static async Task<Solution> ChangeAsync(
        this Solution solution, Dictionary<DocumentId, TextMap> changes, CancellationToken cancellation)
    {
        foreach (var file in changes)
        {
            var text = await solution.GetDocument(file.Key)!.GetTextAsync(cancellation).ConfigureAwait(false);
            List<DocumentId> copies = [.. solution.CopiesOf(file.Key).Select(copy => copy.Id)];
            solution = solution.WithDocumentText(copies, file.Value.Apply(text));
        }

        return solution;
    }

    /// <summary>The results, in the order of the items.</summary>
    public static Task<TResult[]> InParallelAsync<TItem, TResult>(
        this IEnumerable<TItem> items, Func<TItem, Task<TResult>> work) =>
        Task.WhenAll(items.Select(item => Task.Run(() => work(item))));
}
