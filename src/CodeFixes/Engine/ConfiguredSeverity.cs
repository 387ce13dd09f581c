namespace Headroom.CodeFixes.Engine;

/// <summary>Reads the settings that only the compiler's analyzer driver applies.</summary>
internal static class ConfiguredSeverity
{
    private const string BulkKey = "dotnet_analyzer_diagnostic";

    /// <summary>The severity set for one rule by its id.</summary>
    public static ReportDiagnostic ById(DiagnosticDescriptor rule, TargetDocument file) =>
        Severities.Of(rule.Id, file.Model.SyntaxTree, file.Model.Compilation, file.Context.Cancellation);

    /// <summary>The severity set for a rule's category or for all rules, unless one by its id overrules that.</summary>
    public static ReportDiagnostic InBulk(DiagnosticDescriptor rule, TargetDocument file)
    {
        if (!rule.IsEnabledByDefault || ById(rule, file) != ReportDiagnostic.Default)
        {
            return ReportDiagnostic.Default;
        }

        if (!file.Config.TryGetValue($"{BulkKey}.category-{rule.Category}.severity", out string? level))
        {
            file.Config.TryGetValue($"{BulkKey}.severity", out level);
        }

        return level?.ToLowerInvariant() switch
        {
            "none" => ReportDiagnostic.Suppress,
            "silent" => ReportDiagnostic.Hidden,
            "suggestion" => ReportDiagnostic.Info,
            "warning" => ReportDiagnostic.Warn,
            "error" => ReportDiagnostic.Error,
            _ => ReportDiagnostic.Default,
        };
    }
}
