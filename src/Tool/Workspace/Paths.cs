namespace Headroom.Tool.Workspace;

internal static class Paths
{
    /// <summary>Whether a full path is that of a folder, or of something in it.</summary>
    public static bool IsIn(this string path, string folder)
    {
        string relative = Path.GetRelativePath(folder, path);
        return !Path.IsPathRooted(relative) && relative.Split(Path.DirectorySeparatorChar)[0] != "..";
    }

    /// <summary>A path for a report, with forward slashes on every system.</summary>
    public static string From(this string path, string root) =>
        Path.GetRelativePath(root, path).Replace(Path.DirectorySeparatorChar, '/');

    /// <summary>A folder and those above it, the nearest first.</summary>
    public static IEnumerable<string> AndAbove(this string folder) =>
        Path.GetDirectoryName(folder) is { } parent ? parent.AndAbove().Prepend(folder) : [folder];
}
