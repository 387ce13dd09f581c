namespace Headroom.Tool.Workspace;

internal static class Edits
{
    /// <summary>One edit for each file that differs between two versions of a solution, sorted by path.</summary>
    public static async Task<List<FileEdit>> BetweenAsync(Solution before, Solution after)
    {
        var changed = after.GetChanges(before).GetProjectChanges()
            .SelectMany(project => project.GetChangedDocuments())
            .Select(id => after.GetDocument(id)!)
            .DistinctBy(file => file.FilePath)
            .OrderBy(file => file.FilePath, StringComparer.Ordinal);
        var edits = new List<FileEdit>();
        foreach (var file in changed)
        {
            var old = await before.GetDocument(file.Id)!.GetTextAsync();
            edits.Add(new(file.Id, file.FilePath!, old, await file.GetTextAsync()));
        }

        return edits.FindAll(edit => !edit.Before.ContentEquals(edit.After));
    }
}
