using System.Collections.Immutable;
using System.Globalization;
using Microsoft.CodeAnalysis.MSBuild;

namespace Headroom.Tool.Workspace;

/// <summary>A solution in memory, with the projects to work on.</summary>
/// <param name="Skipped">Why each project is left out that the user asked for.</param>
internal sealed record LoadedSolution(Solution Solution, HashSet<ProjectId> Projects, List<string> Skipped)
{
    /// <summary>What the compiler said of each project.</summary>
    public Dictionary<Project, ImmutableArray<Diagnostic>> Diagnostics { get; } = [];
}

/// <summary>Restores a target and loads it as if it referred to the analyzer package.</summary>
/// <param name="framework">The only target to load of the projects that have it, or null for all.</param>
internal sealed class Loader(Target target, string? framework, IProgress<string> progress) : IDisposable
{
    private MSBuildWorkspace? _workspace;

    public async Task<LoadedSolution> LoadAsync(CancellationToken cancellation)
    {
        Sdk.ForgetInheritedSdk();
        await RunSdkAsync("restore", "Restoring", cancellation);
        var loaded = await OpenAsync(cancellation);
        if (loaded.Skipped.Count > 0)
        {
            // Only a build tells broken code from code that needs a generator or another project built first.
            await RunSdkAsync("build", "Building", cancellation);
            loaded = await OpenAsync(cancellation);
        }

        if (loaded.Projects.Count == 0)
        {
            throw new UserException(loaded.Skipped.FirstOrDefault() ?? $"{target.Files[0]} has no C# project.");
        }

        if (framework is not null && !loaded.Projects.Any(id => Targets(loaded.Solution.GetProject(id)!, framework)))
        {
            throw new UserException($"No project has the target {framework}.");
        }

        return loaded;
    }

    /// <summary>The MSBuild properties that every restore and build of the target needs.</summary>
    public Dictionary<string, string> Properties() => framework is null
        ? []
        : new()
        {
            ["BeforeMicrosoftNETSdkTargets"] = BesideTool("OneFramework.targets"),
            ["HeadroomOnlyFramework"] = framework,
        };

    public void Dispose() => _workspace?.Dispose();

    private static string BesideTool(string file) => Sdk.Escape(Path.Combine(AppContext.BaseDirectory, file));

    private static bool Targets(Project project, string framework) =>
        framework.Equals(project.Target(), StringComparison.OrdinalIgnoreCase);

    private static async Task<string?> FirstErrorAsync(
        Project project, LoadedSolution loaded, CancellationToken cancellation)
    {
        if (project.Property("HeadroomTargetFrameworks") is null)
        {
            return "it does not import Microsoft.CSharp.targets";
        }

        var compilation = await project.GetCompilationAsync(cancellation);
        loaded.Diagnostics[project] = compilation!.GetDiagnostics(cancellation);
        return loaded.Diagnostics[project]
            .Where(diagnostic => diagnostic.DefaultSeverity == DiagnosticSeverity.Error)
            .Select(error => new DiagnosticFormatter().Format(error, CultureInfo.InvariantCulture))
            .Min(StringComparer.Ordinal);
    }

    private async Task RunSdkAsync(string verb, string step, CancellationToken cancellation)
    {
        foreach (string file in target.Files)
        {
            progress.Report($"{step} {Path.GetFileName(file)}");
            await new Sdk(Properties()).RunAsync(verb, file, cancellation);
        }
    }

    private async Task<LoadedSolution> OpenAsync(CancellationToken cancellation)
    {
        var workspace = await OpenWorkspaceAsync(cancellation);
        var loaded = new LoadedSolution(workspace.CurrentSolution, [], []);

        // A project in another language is reported as a failure too.
        string[] failures =
        [
            .. workspace.Diagnostics
                .Where(problem => problem.Kind == WorkspaceDiagnosticKind.Failure)
                .Select(problem => problem.Message)
                .Where(message => message.Contains(".csproj")),
        ];
        var projects = loaded.Solution.Projects.Where(target.Names).OrderBy(p => p.Name, StringComparer.Ordinal);
        foreach (var project in projects)
        {
            progress.Report($"Compiling {project.Name}");
            if (await FirstErrorAsync(project, loaded, cancellation) is { } error)
            {
                loaded.Skipped.Add($"{project.Name} builds, but cannot be analysed: {error}");
            }
            else
            {
                loaded.Projects.Add(project.Id);
            }
        }

        var unloaded = failures.Where(failure => !loaded.Solution.Projects.Any(p => failure.Contains(p.FilePath!)));
        loaded.Skipped.AddRange(unloaded.Select(failure => $"A project cannot be loaded: {failure}"));
        return loaded;
    }

    private async Task<MSBuildWorkspace> OpenWorkspaceAsync(CancellationToken cancellation)
    {
        var properties = Properties();
        properties["CustomAfterMicrosoftCSharpTargets"] = BesideTool("Load.targets");
        _workspace?.Dispose();
        _workspace = MSBuildWorkspace.Create(properties);
        foreach (string file in target.Files)
        {
            progress.Report($"Loading {Path.GetFileName(file)}");
            try
            {
                await OpenFileAsync(_workspace, file, cancellation);
            }
            catch (Exception problem) when (problem is not OperationCanceledException)
            {
                // Ctrl-C ends MSBuild's process too. The workspace has no one type for what goes wrong in it.
                cancellation.ThrowIfCancellationRequested();
                throw new UserException($"{Path.GetFileName(file)} cannot be loaded: {problem.Message}");
            }
        }

        return _workspace;
    }

    private static async Task OpenFileAsync(MSBuildWorkspace workspace, string file, CancellationToken cancellation)
    {
        if (!Target.IsProject(file))
        {
            await workspace.OpenSolutionAsync(file, cancellationToken: cancellation);
        }
        else if (workspace.CurrentSolution.Projects.All(project => project.FilePath != file))
        {
            await workspace.OpenProjectAsync(file, cancellationToken: cancellation);
        }
    }
}
