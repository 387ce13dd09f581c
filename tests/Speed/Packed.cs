using System.IO.Compression;

namespace Headroom.Speed;

/// <summary>The files of a freshly made package, so that a build is measured with what users install.</summary>
internal static class Packed
{
    private static readonly string Folder = Unpack();

    public static string[] Analyzers => Directory.GetFiles(Path.Combine(Folder, "analyzers", "dotnet", "cs"));

    private static string Unpack()
    {
        string folder = Path.Combine(CompilerCall.Scratch, "package");
        if (Directory.Exists(folder))
        {
            Directory.Delete(folder, recursive: true);
        }

        CompilerCall.Run(
            Folders.Repository, "pack", "src/Package", "-c", "Release", "-o", folder, "-p:UseSharedCompilation=false");
        ZipFile.ExtractToDirectory(Directory.GetFiles(folder, "*.nupkg").Single(), folder);
        return folder;
    }
}
