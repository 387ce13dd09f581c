using System.Text;

namespace Headroom.Tool.Workspace;

/// <summary>A file's bytes before and after its fixes.</summary>
/// <param name="Path">The file itself, where the project names a symbolic link to it.</param>
internal sealed record FileChange(string Path, byte[] Before, byte[] After)
{
    /// <summary>Null if the file no longer holds the text that was fixed.</summary>
    public static FileChange? Of(FileEdit edit)
    {
        var change = Encode(edit);
        return change.IsStillAsRead() ? change : null;
    }

    /// <summary>The bytes of any two versions of a file, with the byte order mark that it now has.</summary>
    public static FileChange Encode(FileEdit edit)
    {
        var encoding = edit.Before.Encoding ?? Encoding.UTF8;
        bool hasMark = File.Exists(edit.Path) && File.ReadAllBytes(edit.Path).AsSpan().StartsWith(encoding.Preamble);
        byte[] mark = hasMark ? encoding.GetPreamble() : [];
        return new(
            Resolve(edit.Path),
            [.. mark, .. encoding.GetBytes(edit.Before.ToString())],
            [.. mark, .. encoding.GetBytes(edit.After.ToString())]);
    }

    public static bool IsReadOnly(string path) => File.Exists(path) && new FileInfo(Resolve(path)).IsReadOnly;

    public bool IsStillAsRead() => File.Exists(Path) && File.ReadAllBytes(Path).AsSpan().SequenceEqual(Before);

    /// <summary>The file itself, if the path is that of a symbolic link.</summary>
    public static string Resolve(string path) =>
        File.Exists(path) ? File.ResolveLinkTarget(path, returnFinalTarget: true)?.FullName ?? path : path;
}
