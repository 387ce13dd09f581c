using Microsoft.Build.Framework;

namespace Headroom.Tasks;

/// <summary>
/// Tells the analyzers how else the project's files may be compiled. A compilation shows one configuration of one
/// project, and a fix has to suit them all.
/// </summary>
public sealed class DescribeOtherBuilds : Microsoft.Build.Utilities.Task
{
    [Required]
    public string Project { get; set; } = "";

    /// <summary>Where the description goes.</summary>
    [Required]
    public string File { get; set; } = "";

    /// <summary>The full paths of the files that this build compiles.</summary>
    public string[] Sources { get; set; } = [];

    /// <summary>The full paths of the projects that this one refers to, at any depth.</summary>
    public string[] References { get; set; } = [];

    /// <summary>The folders whose files the project does not own.</summary>
    public string[] ForeignFolders { get; set; } = [];

    /// <summary>The targets that MSBuild knows of in this build.</summary>
    public string[] TargetFrameworks { get; set; } = [];

    /// <summary>This build's language version, unless that is its target's default.</summary>
    public string Language { get; set; } = "";

    public string Solution { get; set; } = "";

    public string AssemblyName { get; set; } = "";

    /// <summary>The profiles that may speak of the project, some of which lie beside other projects.</summary>
    [Output]
    public string[] ProfileFiles { get; private set; } = [];

    /// <summary>Every target that the project may have, as in <c>net10.0,netstandard2.0/12.0</c>.</summary>
    [Output]
    public string Targets { get; private set; } = "";

    public override bool Execute()
    {
        var cache = SharedCache();
        var project = new ProjectOutline(Path.GetFullPath(Project), cache, TargetFrameworks);
        Targets = project.Targets(Language);
        var description = new Description(project, Sources, ForeignFolders);
        string[] neighbours = description.NeighboursIn(Solution);
        ProfileFiles = [.. Profiles.For(project.Path, AssemblyName, neighbours)];
        string text = description.Write(cache, neighbours, References).ToString();

        // The file is an input of the compiler, which would run again if it were touched.
        if (Disk.Read(File) != text)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(File)));
            System.IO.File.WriteAllText(File, text);
        }

        return true;
    }

    /// <summary>One for the whole build, as each project of a solution looks at all the others.</summary>
    private ProjectCache SharedCache()
    {
        const RegisteredTaskObjectLifetime Lifetime = RegisteredTaskObjectLifetime.Build;
        if (BuildEngine4.GetRegisteredTaskObject(typeof(ProjectCache), Lifetime) is not ProjectCache cache)
        {
            cache = new ProjectCache();
            BuildEngine4.RegisterTaskObject(typeof(ProjectCache), cache, Lifetime, allowEarlyCollection: true);
        }

        return cache;
    }
}
