using System.Runtime.InteropServices;

namespace Headroom.Tasks;

/// <summary>Reads the file system. What cannot be read counts as empty, as it must not fail the user's build.</summary>
internal static class Disk
{
    public static readonly bool IgnoresCase = !RuntimeInformation.IsOSPlatform(OSPlatform.Linux);

    public static readonly StringComparer Paths =
        IgnoresCase ? StringComparer.OrdinalIgnoreCase : StringComparer.Ordinal;

    private static readonly string[] OutputFolders = ["bin", "obj", "node_modules"];

    public static string Read(string path) => Try(() => File.ReadAllText(path), "");

    public static string[] Files(string folder, string pattern) =>
        Directory.Exists(folder) ? Try(() => Directory.GetFiles(folder, pattern), []) : [];

    /// <summary>The subfolders that may hold sources. Links are not followed, as they can form a cycle.</summary>
    public static IEnumerable<string> Folders(string folder) =>
        Try(() => new DirectoryInfo(folder).GetDirectories(), [])
            .Where(child => !child.Name.StartsWith(".") && !OutputFolders.Contains(child.Name))
            .Where(child => !child.Attributes.HasFlag(FileAttributes.ReparsePoint))
            .Select(child => child.FullName);

    public static IEnumerable<string> FilesBelow(string folder, string pattern) =>
        Files(folder, pattern).Concat(Folders(folder).SelectMany(child => FilesBelow(child, pattern)));

    public static IEnumerable<string> FoldersAbove(string file)
    {
        for (string? folder = Path.GetDirectoryName(file); folder is not null; folder = Path.GetDirectoryName(folder))
        {
            yield return folder;
        }
    }

    /// <summary>Resolves a path as MSBuild spells it, with either slash. Empty if it is no valid path.</summary>
    public static string FullPath(string folder, string path) =>
        Try(() => Path.GetFullPath(Path.Combine(folder, Uri.UnescapeDataString(path).Replace('\\', '/'))), "");

    public static string WithSeparator(string folder) =>
        folder.TrimEnd(Path.DirectorySeparatorChar) + Path.DirectorySeparatorChar;

    public static bool IsIn(string path, string folderWithSeparator) => path.StartsWith(
        folderWithSeparator, IgnoresCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal);

    private static T Try<T>(Func<T> read, T fallback)
    {
        try
        {
            return read();
        }
        catch (Exception problem)
            when (problem is IOException or UnauthorizedAccessException or ArgumentException or NotSupportedException)
        {
            return fallback;
        }
    }
}
