using Headroom.Tool.Workspace;

namespace Headroom.Tool.Workloads;

/// <summary>Knows how to start the workload, and other commands, in any copy of the tree.</summary>
/// <param name="original">How it would be started in the user's own tree.</param>
internal sealed class Workload(UserProgram program, Launch original)
{
    /// <summary>For commands that build: they then make Release code, and leave no build server behind.</summary>
    private static readonly Dictionary<string, string> BuildVariables = new()
    {
        ["Configuration"] = "Release",
        ["UseSharedCompilation"] = "false",
        ["MSBUILDDISABLENODEREUSE"] = "1",
        ["DOTNET_CLI_USE_MSBUILD_SERVER"] = "0",
    };

    /// <param name="built">Any copy that has been built.</param>
    public static async Task<Workload> CreateAsync(UserProgram program, TreeCopy built, CancellationToken cancellation)
    {
        var request = program.Request;
        if (request.Command is { } command)
        {
            return new(program, Launching([.. command, .. request.Arguments], program));
        }

        string project = program.Startup!.FilePath!;
        var (assembly, folder) = await built.EntryAsync(cancellation);
        if (built.OriginalOf(assembly) is not { } entry)
        {
            throw new UserException($"{Path.GetFileName(project)} builds to {assembly}, so it cannot run in a copy.");
        }

        var settings = LaunchSettings.Of(project);
        var arguments = request.Arguments is [] ? CommandLine.Words(settings.CommandLineArgs ?? "") : request.Arguments;
        string start = folder == "" ? request.Folder : built.OriginalOf(folder) ?? Path.Combine(project, "..", folder);
        var launch = new Launch(Path.GetFullPath(start), ["dotnet", entry, .. arguments]);
        return new(program, launch with { Variables = settings.Variables() });
    }

    public Launch In(TreeCopy copy) => Move(original, copy);

    /// <summary>Another command of the user's, such as that of <c>--test</c>.</summary>
    public Launch In(TreeCopy copy, string[] command) => Move(Launching(command, program), copy);

    /// <summary>A command always runs in the copy, or a relative path could lead to the user's own build.</summary>
    private static Launch Launching(string[] command, UserProgram program)
    {
        var (current, tree) = (program.Request.Folder, program.Tree);
        string folder = current.IsIn(tree.Root) ? current : program.Request.Target.Folder;
        return new(folder, [.. command.Select(Anchored)]) { Variables = BuildVariables };

        string Anchored(string word) =>
            folder != current && word != "" && Path.Exists(Path.Combine(current, word))
                ? Path.GetFullPath(word, current)
                : word;
    }

    private Launch Move(Launch launch, TreeCopy copy)
    {
        return launch with
        {
            Folder = Directory.CreateDirectory(Moved(launch.Folder)).FullName,
            Command = [.. launch.Command.Select(Moved)],
        };

        string Moved(string word) =>
            Path.IsPathFullyQualified(word) && word.IsIn(program.Tree.Root) ? copy.PathOf(word) : word;
    }
}
