namespace Headroom.Analyzers.Hosting;

/// <summary>All that a matcher may consult besides the code it is given.</summary>
internal readonly record struct RuleContext(ProjectContext Project, CancellationToken Cancellation)
{
    public Compilation Compilation => Project.Compilation;

    public Settings Settings => Project.Settings;

    /// <summary>Whether code at <paramref name="site"/> may use <paramref name="capability"/> in every target that compiles it.</summary>
    public bool Supports(Capability capability, SyntaxNode site) => Project.Targets.Support(capability, site);

    /// <summary>Whether the project has turned on another package's rule, which is off by default, as a warning or an error.</summary>
    public bool WarnsOf(string id, SyntaxTree tree) =>
        !(Compilation.Options.SpecificDiagnosticOptions.TryGetValue(id, out var level) && level == ReportDiagnostic.Suppress)
        && Suggestions.IsSetToWarn(id, tree, Compilation, Cancellation);
}
