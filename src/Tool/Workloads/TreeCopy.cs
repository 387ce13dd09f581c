using System.Text;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Workloads;

/// <summary>A copy of the user's tree, in which one version of the code at a time is built for Release.</summary>
internal sealed class TreeCopy(UserProgram program, string folder)
{
    private static readonly Dictionary<string, string> BuildProperties = new()
    {
        ["Configuration"] = "Release",
        ["SelfContained"] = "false",
        ["StartupHookSupport"] = "true",

        // A trace is mapped to source through portable symbols with real paths.
        ["DebugType"] = "portable",
        ["DeterministicSourcePaths"] = "false",
        ["PathMap"] = "",

        // The fix engine has already run the project's analyzers on each edit.
        ["RunAnalyzers"] = "false",
        ["GeneratePackageOnBuild"] = "false",
    };

    private readonly Sdk _sdk = new(program.Properties.Concat(BuildProperties).ToDictionary());
    private bool _isRestored;
    private bool _isBuilt;

    public string Folder => folder;

    /// <summary>The code that the copy holds.</summary>
    public Solution Solution { get; private set; } = program.Solution;

    private string[] FrameworkOption =>
        program.Startup is { } startup ? ["--framework", startup.Target()] : [];

    public string PathOf(string original) => program.Tree.PathIn(folder, original);

    /// <summary>The other way round from <see cref="PathOf"/>, for a path that a compiler wrote.</summary>
    /// <remarks>Only the copy's name is compared, as the temporary folder is often reached through a link.</remarks>
    public string? OriginalOf(string path) => path.Split(Path.GetFileName(folder), 2) is [_, var rest]
        ? Path.GetFullPath($".{rest}", program.Tree.Top)
        : null;

    /// <exception cref="UserException">With the first error, if the code does not build.</exception>
    public async Task BuildAsync(Solution solution, CancellationToken cancellation)
    {
        foreach (var edit in await Edits.BetweenAsync(Solution, solution))
        {
            _isBuilt = false;
            File.WriteAllText(PathOf(edit.Path), edit.After.ToString(), edit.After.Encoding ?? Encoding.UTF8);
        }

        Solution = solution;
        string[] options = _isRestored ? [.. FrameworkOption, "--no-restore"] : FrameworkOption;
        foreach (string file in _isBuilt ? [] : program.BuiltFiles)
        {
            await _sdk.RunAsync("build", PathOf(file), cancellation, options);
        }

        _isRestored = _isBuilt = true;
    }

    /// <summary>The built program, and the folder that its project wants it to run in, which may be empty.</summary>
    public async Task<(string Assembly, string Folder)> EntryAsync(CancellationToken cancellation)
    {
        string[] names = ["TargetPath", "RunWorkingDirectory"];
        var values = await _sdk.EvaluateAsync(PathOf(program.Startup!.FilePath!), names, FrameworkOption, cancellation);
        return ((string)values[names[0]]!, (string)values[names[1]]!);
    }
}
