using Headroom.Tool.Reports;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Commands;

internal enum Level
{
    Warn,
    Info,
}

internal enum Format
{
    Text,
    Json,
    Sarif,
    Markdown,
}

/// <summary>What the user asked of the main command.</summary>
internal sealed record FixRequest(Target Target)
{
    /// <summary>Whether to work out the fixes.</summary>
    public bool Fixes { get; init; }

    /// <summary>Whether to save them.</summary>
    public bool Writes { get; init; }

    public bool Generated { get; init; }

    /// <summary>Null for all.</summary>
    public string[]? Rules { get; init; }

    /// <summary>Null lists everything and fixes the warnings.</summary>
    public Level? Severity { get; init; }

    public Func<string, bool> Includes { get; init; } = _ => true;

    public string? Since { get; init; }

    public string? Framework { get; init; }

    public bool Lists(ReportedFinding finding) =>
        finding.Severity >= (Severity == Level.Warn ? DiagnosticSeverity.Warning : DiagnosticSeverity.Info);

    public bool Wants(ReportedFinding finding) =>
        finding.Severity >= (Severity == Level.Info ? DiagnosticSeverity.Info : DiagnosticSeverity.Warning);

    public bool FailsCheck(ReportedFinding finding) => finding.IsWarning() || (finding.IsProven && Wants(finding));
}
