using System.IO.Enumeration;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Workloads;

/// <summary>The user's files that a build and a workload may need.</summary>
internal sealed class SourceTree
{
    /// <summary>What the SDK looks for in the folders above a project, and what such files import.</summary>
    private static readonly string[] BuildFiles =
        ["*.props", "*.targets", "global.json", "nuget.config", ".editorconfig", "*.globalconfig", "*.snk"];

    private readonly string[] _sources;

    /// <param name="sources">The project and source files, all of which the tree must hold.</param>
    public SourceTree(string folder, string[] sources)
    {
        _sources = sources;
        string start = ChangedLines.RepositoryOf(folder) ?? folder;
        Root = start.AndAbove().FirstOrDefault(above => sources.All(file => file.IsIn(above))) is { } root
            && Path.GetPathRoot(root) != root
                ? root
                : throw new UserException("The program's files have no folder in common, so it cannot be copied.");
        Top = Root.AndAbove().LastOrDefault(above => BuildFilesIn(above).Any()) ?? Root;
    }

    /// <summary>The folder that is copied whole: the git repository, or else what holds all projects.</summary>
    public string Root { get; }

    /// <summary>The highest folder of a copy. Between it and the root, only build files are copied.</summary>
    public string Top { get; }

    /// <summary>Where a path lies in a copy.</summary>
    public string PathIn(string copy, string path) => Path.GetFullPath(Path.GetRelativePath(Top, path), copy);

    public void CopyTo(string copy, CancellationToken cancellation)
    {
        Copy(new DirectoryInfo(Root), copy, cancellation);
        foreach (var file in Root.AndAbove().Skip(1).Where(above => above.IsIn(Top)).SelectMany(BuildFilesIn))
        {
            Copy(file, PathIn(copy, file.FullName));
        }
    }

    private static IEnumerable<FileInfo> BuildFilesIn(string folder) =>
        new DirectoryInfo(folder).EnumerateFiles("*", new EnumerationOptions { AttributesToSkip = 0 })
            .Where(file => BuildFiles.Any(pattern => FileSystemName.MatchesSimpleExpression(pattern, file.Name)));

    private static bool IsBuildOutput(DirectoryInfo folder) =>
        folder.Name is "bin" or "obj" && folder.Parent!.EnumerateFiles("*.*proj").Any();

    /// <summary>A link becomes a file of its own, so that writing to the copy cannot reach the original.</summary>
    private static void Copy(FileInfo file, string to)
    {
        var content = file.ResolveLinkTarget(returnFinalTarget: true) as FileInfo ?? file;
        if (!content.Exists)
        {
            return;
        }

        // Pipes and sockets have no length either, and reading one may never end.
        if (content.Length == 0)
        {
            File.WriteAllBytes(to, []);
            return;
        }

        file.CopyTo(to).IsReadOnly = false;
    }

    private void Copy(DirectoryInfo folder, string copy, CancellationToken cancellation)
    {
        string to = PathIn(copy, folder.FullName);
        if (folder.LinkTarget is not null && !_sources.Any(file => file.IsIn(folder.FullName)))
        {
            string target = folder.ResolveLinkTarget(returnFinalTarget: false)!.FullName;
            Directory.CreateSymbolicLink(to, target.IsIn(Root) ? PathIn(copy, target) : target);
            return;
        }

        Directory.CreateDirectory(to);
        foreach (var entry in folder.EnumerateFileSystemInfos("*", new EnumerationOptions { AttributesToSkip = 0 }))
        {
            cancellation.ThrowIfCancellationRequested();
            switch (entry)
            {
                case { Name: ".git" or ".vs" }:
                    break;
                case FileInfo file:
                    Copy(file, Path.Combine(to, file.Name));
                    break;
                case DirectoryInfo child when !IsBuildOutput(child) && !Scratch.IsOne(child):
                    Copy(child, copy, cancellation);
                    break;
            }
        }
    }
}
