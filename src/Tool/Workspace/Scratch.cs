namespace Headroom.Tool.Workspace;

/// <summary>A temporary folder. If the tool is killed before it can delete one, its next run does.</summary>
internal sealed class Scratch : IDisposable
{
    private const string Prefix = "headroom-scratch-";
    private const string LockName = "in-use";

    private readonly FileStream _lock;

    public Scratch()
    {
        Array.ForEach(Directory.GetDirectories(Path.GetTempPath(), $"{Prefix}*"), DeleteUnlessInUse);
        Folder = Directory.CreateTempSubdirectory(Prefix).FullName;
        _lock = new(Path.Combine(Folder, LockName), FileMode.CreateNew, FileAccess.Write, FileShare.None);
    }

    public string Folder { get; }

    public static bool IsOne(DirectoryInfo folder) => folder.Name.StartsWith(Prefix, StringComparison.Ordinal);

    public string NewFolder() => Directory.CreateDirectory(Path.Combine(Folder, Path.GetRandomFileName())).FullName;

    /// <summary>Copies a project that has no subfolders.</summary>
    public string CopyOfSample(string sample)
    {
        var copy = Directory.CreateDirectory(Path.Combine(Folder, Path.GetFileName(sample)));
        foreach (var file in new DirectoryInfo(sample).GetFiles())
        {
            file.CopyTo(Path.Combine(copy.FullName, file.Name));
        }

        return copy.FullName;
    }

    public void Dispose()
    {
        _lock.Dispose();
        DeleteUnlessInUse(Folder);
    }

    private static void DeleteUnlessInUse(string folder)
    {
        try
        {
            // The lock goes last, so that a later run finishes a deletion that was cut short.
            File.Open(Path.Combine(folder, LockName), FileMode.Open, FileAccess.Write, FileShare.None).Dispose();
            Array.ForEach(Directory.GetDirectories(folder), child => Directory.Delete(child, recursive: true));
            Directory.Delete(folder, recursive: true);
        }
        catch (Exception problem) when (problem is IOException or UnauthorizedAccessException)
        {
            // It belongs to a run that is under way, or to another user.
        }
    }
}
