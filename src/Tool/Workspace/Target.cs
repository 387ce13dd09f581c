namespace Headroom.Tool.Workspace;

/// <summary>What to load: one solution, one project, or the projects of a folder that has no solution.</summary>
internal sealed record Target(string Folder, string[] Files)
{
    public static Target Find(string path)
    {
        path = Path.TrimEndingDirectorySeparator(path);
        if (File.Exists(path))
        {
            return IsSolution(path) || IsProject(path)
                ? new(Path.GetDirectoryName(path)!, [path])
                : throw new UserException($"{path} is neither a C# project nor a solution.");
        }

        if (!Directory.Exists(path))
        {
            throw new UserException($"There is no file or folder {path}.");
        }

        string[] files = [.. Directory.GetFiles(path).Order(StringComparer.Ordinal)];
        string[] solutions = [.. files.Where(file => IsSolution(file) && !IsFilter(file))];
        if (solutions.Length > 1)
        {
            throw new UserException(
                $"{path} has several solutions. Name one: {string.Join(", ", solutions.Select(Path.GetFileName))}.");
        }

        return new(path, solutions.Length == 1 ? solutions : ProjectsIn(path, isDeep: !files.Any(IsProject)));
    }

    public static bool IsProject(string path) => Extension(path) == ".csproj";

    /// <summary>False for a project that was only loaded because another refers to it.</summary>
    public bool Names(Project project) => !IsProject(Files[0]) || Files.Contains(project.FilePath);

    private static bool IsSolution(string path) => Extension(path) is ".sln" or ".slnx" or ".slnf";

    private static bool IsFilter(string path) => Extension(path) == ".slnf";

    private static string Extension(string path) => Path.GetExtension(path).ToLowerInvariant();

    private static string[] ProjectsIn(string folder, bool isDeep)
    {
        var options = new EnumerationOptions { RecurseSubdirectories = isDeep };
        options.AttributesToSkip |= FileAttributes.ReparsePoint;
        string[] projects = [.. Directory.GetFiles(folder, "*.csproj", options).Order(StringComparer.Ordinal)];
        return projects.Length > 0
            ? projects
            : throw new UserException($"There is no C# project or solution in {folder}.");
    }
}
