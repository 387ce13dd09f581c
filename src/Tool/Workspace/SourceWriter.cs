namespace Headroom.Tool.Workspace;

/// <summary>
/// Writes the user's files so that each is whole whenever the process ends. All new contents go to files beside them
/// first, so that a full disk changes nothing, and each then takes the place of its original in one rename.
/// </summary>
internal static class SourceWriter
{
    /// <summary>Writes all files or, if one has been saved since it was read, none.</summary>
    /// <returns>Whether it wrote them.</returns>
    public static bool TryWrite(IReadOnlyList<FileChange> changes, CancellationToken cancellation)
    {
        try
        {
            foreach (var change in changes)
            {
                cancellation.ThrowIfCancellationRequested();
                Stage(change);
            }

            if (!changes.All(change => change.IsStillAsRead()))
            {
                return false;
            }

            // Ctrl-C no longer stops it, as one fix may span two files.
            foreach (var change in changes)
            {
                Replace(change);
            }

            return true;
        }
        finally
        {
            foreach (string leftOver in changes.Select(change => StagedPath(change.Path)).Where(File.Exists))
            {
                File.Delete(leftOver);
            }
        }
    }

    /// <summary>No build compiles it, and the next run removes one that a kill left behind.</summary>
    public static string StagedPath(string path) =>
        Path.Combine(Path.GetDirectoryName(path)!, $".{Path.GetFileName(path)}.headroom");

    private static void Stage(FileChange change)
    {
        try
        {
            File.Delete(StagedPath(change.Path));
            using var file = new FileStream(StagedPath(change.Path), FileMode.CreateNew);
            if (!OperatingSystem.IsWindows())
            {
                File.SetUnixFileMode(file.SafeFileHandle, File.GetUnixFileMode(change.Path));
            }

            file.Write(change.After);
            file.Flush(flushToDisk: true);
        }
        catch (Exception problem) when (problem is IOException or UnauthorizedAccessException or ArgumentException)
        {
            // The last is how .NET reports a file that outgrows a limit.
            throw new UserException($"{change.Path} cannot be written, so no file was changed: {problem.Message}");
        }
    }

    private static void Replace(FileChange change)
    {
        if (!change.IsStillAsRead())
        {
            throw new UserException($"{change.Path} was saved while others were being fixed. Run the command again.");
        }

        File.Replace(StagedPath(change.Path), change.Path, destinationBackupFileName: null);
    }
}
