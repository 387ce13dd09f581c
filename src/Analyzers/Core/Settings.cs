namespace Headroom.Analyzers.Core;

internal enum Mode
{
    Default,
    All,
    Quiet,
    Off,
}

/// <summary>Reads the user's settings. An unknown value counts as the default.</summary>
internal sealed class Settings(AnalyzerConfigOptionsProvider options)
{
    private const string BuildProperty = "build_property.";
    private const string ModeKey = BuildProperty + "HeadroomMode";
    private const string TargetsKey = BuildProperty + "HeadroomTargetFrameworks";
    private const string ReplacesSdkRulesKey = BuildProperty + "HeadroomReplacesSdkRules";
    private const string WarningsAsErrorsKey = BuildProperty + "HeadroomWarningsAsErrors";
    private const string ReportUnprovenKey = "headroom_report_unproven";
    private const string AssumeValidIndexesKey = "headroom_assume_valid_indexes";
    private const string IgnoreFriendsKey = "dotnet_code_quality.HR2001.ignore_internalsvisibleto";

    private static readonly string[] Modes = ["default", "all", "quiet", "off"];
    private static readonly string[] Flags = ["true", "false"];

    /// <summary>Off without the package's targets, since nothing is then known of the project's other builds.</summary>
    public Mode Mode { get; } = options.GlobalOptions.TryGetValue(TargetsKey, out _)
        ? (Mode)Math.Max(0, Array.IndexOf(Modes, Read(options.GlobalOptions, ModeKey)))
        : Mode.Off;

    /// <summary>Every target that the project may have. Commas join them, because a semicolon ends a value.</summary>
    public string? Targets => Read(options.GlobalOptions, TargetsKey);

    /// <summary>Whether the project says how its files are encoded, so that no host has to guess.</summary>
    public bool NamesCodePage => Read(options.GlobalOptions, BuildProperty + "CodePage") is not (null or "0");

    /// <summary>
    /// Whether the build lets a severity for all analyzers or a whole category raise our rules. The compiler keeps it
    /// from the ids in <c>WarningsNotAsErrors</c>.
    /// </summary>
    public bool MayBeRaisedInBulk => Read(options.GlobalOptions, WarningsAsErrorsKey) == "true";

    /// <summary>Whether the project has the analyzers of an assembly, such as <c>StyleCop.Analyzers</c>.</summary>
    public bool HasAnalyzers(string assembly) =>
        Read(options.GlobalOptions, BuildProperty + "HeadroomOtherAnalyzers") is { } assemblies
        && assemblies.Split(',').Contains(assembly, StringComparer.OrdinalIgnoreCase);

    /// <summary>All settings of a file, those of other tools too.</summary>
    public AnalyzerConfigOptions Of(SyntaxTree tree) => options.GetOptions(tree);

    public bool ReportsUnproven(SyntaxTree tree) => Read(Of(tree), ReportUnprovenKey) != "false";

    public bool AssumesValidIndexes(SyntaxTree tree) => Read(Of(tree), AssumeValidIndexesKey) == "true";

    public bool IgnoresInternalsVisibleTo(SyntaxTree tree) => Read(Of(tree), IgnoreFriendsKey) == "true";

    /// <summary>A sentence for each unknown value that applies to the project or to one of its files.</summary>
    public IEnumerable<string> Problems(IEnumerable<SyntaxTree> trees)
    {
        string[] fileKeys = [ReportUnprovenKey, AssumeValidIndexesKey, IgnoreFriendsKey];
        string[] projectKeys = [ReplacesSdkRulesKey, WarningsAsErrorsKey];
        return trees.Select(options.GetOptions)
            .Distinct()
            .SelectMany(file => fileKeys.Select(key => Problem(file, key, Flags)))
            .Concat(projectKeys.Select(key => Problem(options.GlobalOptions, key, Flags)))
            .Append(Problem(options.GlobalOptions, ModeKey, Modes))
            .OfType<string>()
            .Distinct();
    }

    private static string? Problem(AnalyzerConfigOptions source, string key, string[] allowed) =>
        Read(source, key) is { } value && !allowed.Contains(value)
            ? $"'{value}' is not a value of {key.Replace(BuildProperty, "")}, so its default applies. "
                + $"Use one of: {string.Join(", ", allowed)}."
            : null;

    private static string? Read(AnalyzerConfigOptions source, string key)
    {
        string value = source.TryGetValue(key, out string? text) ? text.Trim().ToLowerInvariant() : "";
        return value is "" or "unset" ? null : value;
    }
}
