namespace Headroom.Try;

/// <summary>What to build: one solution, one project, or the projects under a folder that has no solution.</summary>
/// <param name="Folder">What paths in the output are relative to.</param>
internal sealed record Target(string Folder, string[] Files)
{
    public static Target Find(string path)
    {
        path = Path.GetFullPath(path);
        if (File.Exists(path))
        {
            return IsSolution(path) || IsProject(path)
                ? new(Path.GetDirectoryName(path)!, [path])
                : throw new TryException($"{path} is neither a C# project nor a solution.");
        }

        if (!Directory.Exists(path))
        {
            throw new TryException($"There is no file or folder {path}.");
        }

        string[] own = [.. Directory.GetFiles(path).Order()];
        return own.Where(IsSolution).ToArray() switch
        {
            [var solution] => new(path, [solution]),
            [_, _, ..] solutions => throw new TryException($"{path} has several solutions. Name one: {string.Join(", ", solutions.Select(Path.GetFileName))}."),
            _ => Directory.GetFiles(path, "*.csproj", new EnumerationOptions { RecurseSubdirectories = !own.Any(IsProject) }) is { Length: > 0 } projects
                ? new(path, [.. projects.Order()])
                : throw new TryException($"There is no C# project or solution in {path}."),
        };
    }

    public static bool IsProject(string path) => path.EndsWith(".csproj", StringComparison.OrdinalIgnoreCase);

    public string Relative(string path) => Path.GetRelativePath(Folder, path);

    private static bool IsSolution(string path) => Path.GetExtension(path).ToLowerInvariant() is ".sln" or ".slnx" or ".slnf";
}
