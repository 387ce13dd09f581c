namespace Headroom.Analyzers.Core;

/// <summary>Reads the severities that a project has set, for our rules and for those of other packages.</summary>
internal static class Severities
{
    private const string BulkKey = "dotnet_analyzer_diagnostic";

    /// <summary>The severity set for one rule in one file, or <see cref="ReportDiagnostic.Default"/>.</summary>
    /// <remarks>The order is the compiler's: <c>NoWarn</c>, <c>.editorconfig</c>, project, global config.</remarks>
    public static ReportDiagnostic Of(
        string id, SyntaxTree tree, Compilation compilation, CancellationToken cancellation)
    {
        var files = compilation.Options.SyntaxTreeOptionsProvider;
        bool isSetByProject = compilation.Options.SpecificDiagnosticOptions.TryGetValue(id, out var byProject);
        if (byProject == ReportDiagnostic.Suppress)
        {
            return byProject;
        }

        if (files is not null && files.TryGetDiagnosticValue(tree, id, cancellation, out var byFile))
        {
            return byFile;
        }

        if (isSetByProject && byProject != ReportDiagnostic.Default)
        {
            return byProject;
        }

        return files is not null && files.TryGetGlobalDiagnosticValue(id, cancellation, out var global)
            ? global
            : ReportDiagnostic.Default;
    }

    /// <summary>For a rule that a fix could offend and that warns by default, the assembly that has it.</summary>
    public static string? AssemblyThatWarnsOf(string id) => id switch
    {
        "SA1311" or "SA1402" => "StyleCop.Analyzers",
        "MA0048" => "Meziantou.Analyzer",
        _ => null,
    };

    public static bool Warns(this ReportDiagnostic severity) =>
        severity is ReportDiagnostic.Warn or ReportDiagnostic.Error;

    /// <summary>Whether a setting for the project or for any of its files may make the rule warn.</summary>
    public static bool MayBeRaised(
        DiagnosticDescriptor rule, Compilation compilation, Settings files, CancellationToken cancellation)
    {
        string[] bulkKeys = [$"{BulkKey}.severity", $"{BulkKey}.category-{rule.Category}.severity"];
        return compilation.SyntaxTrees.Any(IsRaisedIn);

        bool IsRaisedIn(SyntaxTree tree) =>
            Of(rule.Id, tree, compilation, cancellation).Warns() || RaisesAll(files.Of(tree));

        bool RaisesAll(AnalyzerConfigOptions settings) => bulkKeys.Any(key =>
            settings.TryGetValue(key, out string? level) && level.ToLowerInvariant() is "warning" or "error");
    }
}
