namespace Headroom.Tool.Reports;

/// <summary>One SARIF 2.1.0 log for all projects and targets.</summary>
internal static class SarifReport
{
    private const string RootName = "SRCROOT";

    public static string Of(Report report) => JsonReport.Serialize(new Dictionary<string, object>
    {
        ["$schema"] = "https://json.schemastore.org/sarif-2.1.0.json",
        ["version"] = "2.1.0",
        ["runs"] = new[] { Run(report) },
    });

    private static object Run(Report report) => new
    {
        Tool = new
        {
            Driver = new
            {
                Name = "Headroom",
                Version = typeof(SarifReport).Assembly.GetName().Version!.ToString(3),
                Rules = report.Findings.ByRule().Select(found => Rule(found.Rule)),
            },
        },
        Invocations = new[]
        {
            new
            {
                ExecutionSuccessful = report.SkippedProjects.Count == 0,
                ToolExecutionNotifications =
                    report.Omissions.Distinct().Select(text => new { Message = Message(text) }),
            },
        },
        ColumnKind = "utf16CodeUnits",
        Results = report.Findings.ByPlace().Select(finding => Result(finding, report)),
    };

    private static object Rule(DiagnosticDescriptor rule) => new
    {
        rule.Id,
        ShortDescription = new { Text = rule.Title.ToString() },
        FullDescription = new { Text = rule.Description.ToString() },
        HelpUri = rule.HelpLinkUri == "" ? null : rule.HelpLinkUri,
    };

    private static object Result(ReportedFinding finding, Report report) => new
    {
        finding.RuleId,
        Level = finding.Severity switch
        {
            DiagnosticSeverity.Error => "error",
            DiagnosticSeverity.Warning => "warning",
            _ => "note",
        },
        Message = Message(finding.Text()),
        Locations = new[] { new { PhysicalLocation = Location(finding, report) } },
        PartialFingerprints = new Dictionary<string, string> { ["headroom/v1"] = finding.Id },
        Properties = new { Proven = finding.IsProven, finding.Payoff },
    };

    private static object Location(ReportedFinding finding, Report report) => new
    {
        ArtifactLocation = new
        {
            Uri = string.Join('/', report.Relative(finding.Path).Split('/').Select(Uri.EscapeDataString)),
            UriBaseId = RootName,
        },
        Region = new
        {
            StartLine = finding.Lines.Start.Line + 1,
            StartColumn = finding.Lines.Start.Character + 1,
            EndLine = finding.Lines.End.Line + 1,
            EndColumn = finding.Lines.End.Character + 1,
        },
    };

    /// <summary>A viewer reads <c>calls[i](x)</c> as a link unless its brackets are escaped.</summary>
    private static object Message(string text) => new { Text = text.Replace("](", @"\](") };
}
