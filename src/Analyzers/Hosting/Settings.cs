namespace Headroom.Analyzers.Hosting;

internal enum Mode
{
    Default,
    All,
    Quiet,
    Off,
}

/// <summary>Reads the user's settings. An unknown value counts as the default, and <see cref="Problems"/> names it.</summary>
internal sealed class Settings(AnalyzerConfigOptionsProvider options)
{
    private const string BuildProperty = "build_property.";
    private const string ModeKey = BuildProperty + "HeadroomMode";
    private const string ReplacesSdkRulesKey = BuildProperty + "HeadroomReplacesSdkRules";
    private const string WarningsAsErrorsKey = BuildProperty + "HeadroomWarningsAsErrors";
    private const string PrecompiledKey = BuildProperty + "HeadroomPrecompiled";
    private const string ReportUnprovenKey = "headroom_report_unproven";
    private const string AssumeValidIndexesKey = "headroom_assume_valid_indexes";
    private const string IgnoreFriendsKey = "dotnet_code_quality.HR2001.ignore_internalsvisibleto";

    private static readonly char[] CommaOrSpace = { ',', ' ' };

    private static readonly string[] Modes = ["default", "all", "quiet", "off"];
    private static readonly string[] Flags = ["true", "false"];

    public Mode Mode { get; } = (Mode)Math.Max(0, Array.IndexOf(Modes, Read(options.GlobalOptions, ModeKey)));

    /// <summary>All targets of a multi-targeted project. The package joins them with commas, because a semicolon ends a value.</summary>
    public string[] TargetFrameworks =>
        Read(options.GlobalOptions, BuildProperty + "HeadroomTargetFrameworks")?.Split(CommaOrSpace, StringSplitOptions.RemoveEmptyEntries) ?? [];

    /// <summary>Whether the project chose its language version, so that it does not follow from each target framework.</summary>
    public bool PinsLanguageVersion => Read(options.GlobalOptions, BuildProperty + "HeadroomPinsLangVersion") == "true";

    /// <summary>The path of the package's native code for this SDK and machine, or null if there is none or it is not wanted.</summary>
    public string? PrecompiledCopy =>
        Mode != Mode.Off && Read(options.GlobalOptions, PrecompiledKey) != "false"
        && options.GlobalOptions.TryGetValue(BuildProperty + "HeadroomPrecompiledCopy", out string? path) && path.Length > 0
            ? path
            : null;

    public bool ReportsUnproven(SyntaxTree tree) => Read(options.GetOptions(tree), ReportUnprovenKey) != "false";

    public bool AssumesValidIndexes(SyntaxTree tree) => Read(options.GetOptions(tree), AssumeValidIndexesKey) == "true";

    public bool IgnoresInternalsVisibleTo(SyntaxTree tree) => Read(options.GetOptions(tree), IgnoreFriendsKey) == "true";

    /// <summary>One message for each unknown value that applies to the project or to one of <paramref name="trees"/>.</summary>
    public IEnumerable<string> Problems(IEnumerable<SyntaxTree> trees)
    {
        string[] fileKeys = [ReportUnprovenKey, AssumeValidIndexesKey, IgnoreFriendsKey];
        return trees.Select(options.GetOptions)
            .Distinct()
            .SelectMany(file => fileKeys.Select(key => Problem(file, key, Flags)))
            .Concat(new[] { ReplacesSdkRulesKey, WarningsAsErrorsKey, PrecompiledKey }.Select(key => Problem(options.GlobalOptions, key, Flags)))
            .Append(Problem(options.GlobalOptions, ModeKey, Modes))
            .OfType<string>()
            .Distinct();
    }

    private static string? Problem(AnalyzerConfigOptions source, string key, string[] allowed) =>
        Read(source, key) is { } value && !allowed.Contains(value)
            ? $"'{value}' is not a value of {key.Replace(BuildProperty, "")}, so its default applies. Use one of: {string.Join(", ", allowed)}"
            : null;

    private static string? Read(AnalyzerConfigOptions source, string key) =>
        source.TryGetValue(key, out string? text) && text.Trim().ToLowerInvariant() is { Length: > 0 } value and not "unset" ? value : null;
}
