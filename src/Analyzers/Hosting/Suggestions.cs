namespace Headroom.Analyzers.Hosting;

/// <summary>
/// A build with no SARIF log drops suggestions, and so skips the rules that are declared as suggestions. This tells when a rule
/// that is declared as a warning, but only suggests in the project's mode, can be skipped in the same way.
/// </summary>
internal static class Suggestions
{
    /// <summary>Null on compilers that are too old to say.</summary>
    private static readonly Func<AnalysisContext, DiagnosticSeverity>? LeastShown =
        (Func<AnalysisContext, DiagnosticSeverity>?)typeof(AnalysisContext).GetProperty("MinimumReportedSeverity")?.GetMethod?.CreateDelegate(typeof(Func<AnalysisContext, DiagnosticSeverity>));

    public static bool AreShownBy(AnalysisContext host) => LeastShown is null || LeastShown(host) <= DiagnosticSeverity.Info;

    /// <summary>Whether a setting for the project, or for any of its files, may make the rule a warning or an error.</summary>
    public static bool MayBeRaised(DiagnosticDescriptor rule, Compilation compilation, AnalyzerConfigOptionsProvider files, CancellationToken cancellation)
    {
        string categoryKey = $"dotnet_analyzer_diagnostic.category-{rule.Category}.severity";
        if ((compilation.Options.SpecificDiagnosticOptions.TryGetValue(rule.Id, out var level) && Warns(level)) || RaisesAll(files.GlobalOptions))
        {
            return true;
        }

        foreach (var tree in compilation.SyntaxTrees)
        {
            if (IsSetToWarn(rule.Id, tree, compilation, cancellation) || RaisesAll(files.GetOptions(tree)))
            {
                return true;
            }
        }

        return false;

        bool RaisesAll(AnalyzerConfigOptions settings) => Raises(settings, categoryKey) || Raises(settings, "dotnet_analyzer_diagnostic.severity");
    }

    /// <summary>Whether the file's <c>.editorconfig</c>, or else a global one, makes the rule a warning or an error.</summary>
    public static bool IsSetToWarn(string id, SyntaxTree tree, Compilation compilation, CancellationToken cancellation) =>
        compilation.Options.SyntaxTreeOptionsProvider is { } levels
        && (levels.TryGetDiagnosticValue(tree, id, cancellation, out var level) || levels.TryGetGlobalDiagnosticValue(id, cancellation, out level)) && Warns(level);

    private static bool Warns(ReportDiagnostic level) => level is ReportDiagnostic.Warn or ReportDiagnostic.Error;

    private static bool Raises(AnalyzerConfigOptions settings, string key) => settings.TryGetValue(key, out string? level) && level.ToLowerInvariant() is "warning" or "error";
}
