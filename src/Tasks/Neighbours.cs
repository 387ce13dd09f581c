using System.Text.RegularExpressions;

namespace Headroom.Tasks;

/// <summary>Finds the projects that might compile the same files as one project.</summary>
internal static class Neighbours
{
    private const string Projects = "*.csproj";

    /// <summary>A project's path has the same form in both formats of solution.</summary>
    private static readonly Regex ListedProject = new(@"""([^""\r\n]+\.csproj)""", RegexOptions.IgnoreCase);

    /// <summary>
    /// The projects of the solutions above <paramref name="project"/>, those beside and below it, and those beside and
    /// above each file that it links to. No search leaves a git repository.
    /// </summary>
    public static IEnumerable<string> Of(string project, IEnumerable<string> sources, string solution)
    {
        string home = Path.GetDirectoryName(project);
        string[] above = [.. FoldersInRepository(project)];
        var solutions = above.SelectMany(folder => Disk.Files(folder, "*.sln*")).Append(solution).Where(IsSolution);
        var linked = sources.Where(file => !Disk.IsIn(file, Disk.WithSeparator(home)));
        var linkedFolders = linked.GroupBy(Path.GetDirectoryName).Select(folder => FoldersInRepository(folder.First()));

        var searched = linkedFolders.Append(above)
            .SelectMany(folders => folders.Concat(folders.Take(2).SelectMany(Disk.Folders)))
            .Distinct(Disk.Paths);
        return solutions.SelectMany(ProjectsOf)
            .Concat(searched.SelectMany(folder => Disk.Files(folder, Projects)))
            .Concat(Disk.FilesBelow(home, Projects))
            .Except([project], Disk.Paths)
            .OrderBy(path => path, StringComparer.Ordinal);
    }

    private static bool IsSolution(string path) =>
        path.EndsWith(".sln", StringComparison.OrdinalIgnoreCase)
        || path.EndsWith(".slnx", StringComparison.OrdinalIgnoreCase);

    private static IEnumerable<string> ProjectsOf(string solution) =>
        ListedProject.Matches(Disk.Read(solution)).Cast<Match>()
            .Select(entry => Disk.FullPath(Path.GetDirectoryName(solution), entry.Groups[1].Value))
            .Where(File.Exists);

    public static IEnumerable<string> FoldersInRepository(string file)
    {
        foreach (string folder in Disk.FoldersAbove(file))
        {
            yield return folder;
            if (Directory.Exists(Path.Combine(folder, ".git")))
            {
                yield break;
            }
        }
    }
}
