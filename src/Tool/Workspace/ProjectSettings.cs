using Headroom.Analyzers.Semantics;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tool.Workspace;

/// <summary>Reads and overrules a loaded project's settings. No file changes.</summary>
internal static class ProjectSettings
{
    /// <summary>An MSBuild property that the compiler can see.</summary>
    public static string? Property(this Project project, string name)
    {
        var settings = project.AnalyzerOptions.AnalyzerConfigOptionsProvider.GlobalOptions;
        return settings.TryGetValue($"build_property.{name}", out string? value) ? value : null;
    }

    /// <summary>The name of the target framework, such as <c>net10.0</c>.</summary>
    public static string Target(this Project project) => project.Property("TargetFramework") ?? "";

    public static Project WithSetting(this Project project, string key, string value)
    {
        string name = $"{key}.globalconfig";
        var text = SourceText.From($"is_global = true\nglobal_level = {int.MaxValue}\n{key} = {value}\n");
        string path = Path.Combine(Path.GetDirectoryName(project.FilePath)!, name);
        return project.AddAnalyzerConfigDocument(name, text, filePath: path).Project;
    }

    /// <summary>Treats the generated files that are kept with the source as ordinary code.</summary>
    public static Solution WithGeneratedCode(this Solution solution) => solution.ProjectIds.Aggregate(
        solution, (changed, id) => changed.GetProject(id)!.WithSetting("generated_code", "false").Solution);

    /// <summary>What HR0001 would say in a build.</summary>
    public static async Task<IEnumerable<string>> UnknownSettingsAsync(Project project, CancellationToken cancellation)
    {
        var context = await project.ContextAsync(cancellation);
        return context.Problems.Select(problem => $"HR0001: {problem}");
    }

    /// <summary>What the analyzers know of a project.</summary>
    public static async Task<ProjectContext> ContextAsync(this Project project, CancellationToken cancellation) =>
        ProjectContext.For((await project.GetCompilationAsync(cancellation))!, project.AnalyzerOptions);
}
