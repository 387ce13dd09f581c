using System.Text.RegularExpressions;

namespace Headroom.Tasks;

/// <summary>Finds the <c>headroom.profile</c> files that may speak of a project.</summary>
internal static class Profiles
{
    private const string Name = "headroom.profile";

    /// <summary>Those beside and above the project, and those of other projects whose workloads run it.</summary>
    public static IEnumerable<string> For(string project, string assembly, IEnumerable<string> neighbours)
    {
        var covers = new Regex($@"^covers \S+ {Regex.Escape(assembly)}\r?$", RegexOptions.Multiline);
        var ofOthers = In(neighbours.Select(Path.GetDirectoryName)).Where(file => covers.IsMatch(Disk.Read(file)));
        return In(Neighbours.FoldersInRepository(project)).Union(ofOthers, Disk.Paths);
    }

    private static IEnumerable<string> In(IEnumerable<string> folders) =>
        folders.Select(folder => Path.Combine(folder, Name)).Where(File.Exists);
}
