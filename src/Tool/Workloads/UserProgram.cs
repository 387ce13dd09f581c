using Headroom.Analyzers.Core;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Workloads;

/// <summary>What the user asked to run.</summary>
/// <param name="Folder">The folder that the tool was started in.</param>
internal sealed record WorkloadRequest(Target Target, string Folder)
{
    /// <summary>The words of <c>--run</c>, or null to start the project.</summary>
    public string[]? Command { get; init; }

    public string[] Arguments { get; init; } = [];

    public string? Framework { get; init; }

    /// <summary>A trace to read, in place of running anything.</summary>
    public string? Trace { get; init; }

    /// <summary>As the user would say it.</summary>
    public override string ToString() =>
        string.Join(' ', [.. Command ?? [Path.GetFileName(Trace ?? Target.Files[0])], .. Arguments]);
}

/// <summary>The projects of a workload, loaded, and the scratch folder for their copies.</summary>
internal sealed class UserProgram : IDisposable
{
    private readonly Loader _loader;

    private UserProgram(Loader loader, WorkloadRequest request, Solution solution, Project? startup)
    {
        (_loader, Request, Solution, Startup) = (loader, request, solution, startup);
        var graph = solution.GetProjectDependencyGraph();
        var named = startup is null ? solution.Projects.Where(request.Target.Names) : [startup];
        var ids = named.SelectMany(project =>
            graph.GetProjectsThatThisProjectTransitivelyDependsOn(project.Id).Add(project.Id));
        Projects = [.. ids.Distinct().Select(id => solution.GetProject(id)!)];
    }

    public WorkloadRequest Request { get; }

    /// <summary>The code as the user has it, without any stored profile, which would hide findings.</summary>
    public Solution Solution { get; }

    /// <summary>The project to start, in one target. Null if a command is run or a trace is read.</summary>
    public Project? Startup { get; }

    /// <summary>The named projects, and those that they refer to.</summary>
    public List<Project> Projects { get; }

    public string[] BuiltFiles => Startup is null ? Request.Target.Files : [Startup.FilePath!];

    public string[] Assemblies => [.. Projects.Select(project => project.AssemblyName).Distinct()];

    public Dictionary<string, string> Properties => _loader.Properties();

    public SourceTree Tree { get; private set; } = null!;

    public Scratch Scratch { get; private set; } = null!;

    public static async Task<UserProgram> LoadAsync(
        WorkloadRequest request, IProgress<string> progress, CancellationToken cancellation)
    {
        var loader = new Loader(request.Target, request.Framework, progress);
        try
        {
            var (loaded, _, skipped) = await loader.LoadAsync(cancellation);
            var solution = skipped is [var problem, ..] ? throw new UserException(problem) : WithoutProfiles(loaded);
            var startup = request is { Command: null, Trace: null } ? StartupOf(solution, request.Target) : null;
            var program = new UserProgram(loader, request, solution, startup);
            program.Tree = new(request.Target.Folder, await OwnFilesAsync(solution, cancellation));
            program.Scratch = new();
            return program;
        }
        catch
        {
            loader.Dispose();
            throw;
        }
    }

    /// <summary>Copies the tree, and builds the original code there.</summary>
    public async Task<TreeCopy> CopyAsync(CancellationToken cancellation)
    {
        var copy = new TreeCopy(this, Scratch.NewFolder());
        await Task.Run(() => Tree.CopyTo(copy.Folder, cancellation), cancellation);
        await copy.BuildAsync(Solution, cancellation);
        return copy;
    }

    public void Dispose()
    {
        _loader.Dispose();
        Scratch.Dispose();
    }

    private static Solution WithoutProfiles(Solution solution) => solution.RemoveAdditionalDocuments(
    [
        .. solution.Projects.SelectMany(project => project.AdditionalDocuments)
            .Where(file => Path.GetFileName(file.FilePath.AsSpan()).SequenceEqual(ProfileFile.Name))
            .Select(file => file.Id),
    ]);

    private static Project StartupOf(Solution solution, Target target)
    {
        var programs = solution.Projects.Where(target.Names).Where(IsProgram).GroupBy(project => project.FilePath);
        return programs.ToList() switch
        {
            [var only] => OldTargets.Newest(only),
            [] => throw new UserException("There is no program to start. Say with --run what runs the code."),
            var several => throw new UserException(
                $"Name the program to start: {string.Join(", ", several.Select(file => Path.GetFileName(file.Key)))}."),
        };

        // A test project has an entry point too, which runs no test.
        static bool IsProgram(Project project) =>
            project.CompilationOptions?.OutputKind is OutputKind.ConsoleApplication or OutputKind.WindowsApplication
            && project.Documents.All(file => file.Name != "Microsoft.NET.Test.Sdk.Program.cs");
    }

    private static async Task<string[]> OwnFilesAsync(Solution solution, CancellationToken cancellation)
    {
        var files = new List<string>();
        foreach (var project in solution.Projects)
        {
            var context = await project.ContextAsync(cancellation);
            var owned = context.Compilation.SyntaxTrees.Where(context.OtherBuilds.Owns).Select(tree => tree.FilePath);
            files.AddRange(owned.Where(File.Exists).Append(project.FilePath!).Select(Path.GetFullPath));
        }

        return [.. files.Distinct()];
    }
}
