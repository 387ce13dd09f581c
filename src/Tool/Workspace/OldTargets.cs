using System.Runtime.InteropServices;
using Headroom.Analyzers.Core;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tool.Workspace;

/// <summary>How many more fixes a project would get if it had no old target.</summary>
internal sealed record HiddenFindings(string Project, string Target, int Count);

/// <summary>Counts what old targets hide, by analysing a project again as if it had only the current .NET.</summary>
internal static class OldTargets
{
    private const string TargetsProperty = "HeadroomTargetFrameworks";

    /// <summary>Later targets lack so little that a second analysis is not worth its time.</summary>
    private const int FirstRecentVersion = 8;

    public static string Current => $"net{Environment.Version.Major}.0";

    /// <param name="findAsync">Analyses one project.</param>
    /// <param name="known">The findings that the real targets give.</param>
    public static async Task<List<HiddenFindings>> CountAsync(
        IEnumerable<Project> projects,
        IEnumerable<ReportedFinding> known,
        Func<Project, Task<IEnumerable<ReportedFinding>>> findAsync)
    {
        var places = known.Where(finding => finding.IsProven).Select(Place).ToHashSet();
        var hidden = new List<HiddenFindings>();
        var byFile = projects.GroupBy(project => project.FilePath!).OrderBy(file => file.Key, StringComparer.Ordinal);
        foreach (var targets in byFile)
        {
            var newest = Newest(targets);
            string[] entries = (newest.Property(TargetsProperty) ?? "").Split(',');
            string oldest = entries.Select(entry => entry.Split('/')[0]).MinBy(Age)!;
            if (oldest == "" || Age(oldest).Version >= FirstRecentVersion)
            {
                continue;
            }

            bool keepsLanguage = entries.All(entry => entry.Contains('/'));
            var found = await findAsync(Retarget(WithoutSiblings(newest), keepsLanguage));
            int count = found.Count(finding => finding.IsProven && places.Add(Place(finding)));
            hidden.Add(new(Path.GetFileNameWithoutExtension(targets.Key), oldest, count));
        }

        return hidden.FindAll(project => project.Count > 0);
    }

    /// <summary>Of the targets of one project file, the one with the most APIs.</summary>
    public static Project Newest(IEnumerable<Project> targets) => targets.MaxBy(project => Age(project.Target()))!;

    /// <summary>One target as it would be if its project had no other, or null if it has none.</summary>
    public static Project? AsOnlyTarget(Project project)
    {
        string[] entries = (project.Property(TargetsProperty) ?? "").Split(',');
        string? own = entries.FirstOrDefault(entry =>
            entry.Split('/')[0].Equals(project.Target(), StringComparison.OrdinalIgnoreCase));
        return own is null || entries.Length == 1
            ? null
            : WithoutSiblings(project).WithSetting($"build_property.{TargetsProperty}", own);
    }

    private static Project WithoutSiblings(Project project) => project.Solution.Projects
        .Where(other => other.FilePath == project.FilePath && other.Id != project.Id)
        .Aggregate(project.Solution, (rest, other) => rest.RemoveProject(other.Id))
        .GetProject(project.Id)!;

    private static (string, string, int) Place(ReportedFinding finding) =>
        (finding.RuleId, finding.Path, finding.Span.Start);

    /// <summary>Orders targets by the .NET whose APIs they have, and then by their own version.</summary>
    private static (double Version, double Own) Age(string name) => Framework.Parse(name) switch
    {
        (FrameworkFamily.Core, var version) => (version, version),
        (FrameworkFamily.Standard, var version) => (version, 0),
        (_, var version) => (0, version),
    };

    private static Project Retarget(Project project, bool keepsLanguage)
    {
        var runtime = ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES")!).Split(Path.PathSeparator)
            .Where(path => path.StartsWith(RuntimeEnvironment.GetRuntimeDirectory(), StringComparison.Ordinal))
            .DistinctBy(Path.GetFileName)
            .ToDictionary(path => Path.GetFileName(path));
        var references = project.MetadataReferences
            .Where(reference => !runtime.ContainsKey(Path.GetFileName(reference.Display) ?? ""))
            .Concat(runtime.Values.Select(path => MetadataReference.CreateFromFile(path)));
        var options = (CSharpParseOptions)project.ParseOptions!;
        return project.WithMetadataReferences(references)
            .WithParseOptions(keepsLanguage ? options : options.WithLanguageVersion(LanguageVersion.Latest))
            .WithSetting($"build_property.{TargetsProperty}", Current);
    }
}
