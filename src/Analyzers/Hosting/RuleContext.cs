namespace Headroom.Analyzers.Hosting;

/// <summary>All that a matcher may consult besides the code it is given.</summary>
/// <param name="Models">Keeps the semantic models that were asked for. Null under the compiler's analyzer driver, which keeps them itself.</param>
internal readonly record struct RuleContext(ProjectContext Project, CancellationToken Cancellation, Dictionary<SyntaxTree, SemanticModel>? Models = null)
{
    public Compilation Compilation => Project.Compilation;

    public Settings Settings => Project.Settings;

    /// <summary>The semantic model of a file, for a symbol's action, which is given none.</summary>
    public SemanticModel ModelOf(SyntaxTree tree)
    {
#pragma warning disable RS1030 // The alternative is a compilation-end diagnostic, which gets no lightbulb.
        return Models is null ? Compilation.GetSemanticModel(tree) : Models.TryGetValue(tree, out var model) ? model : Models[tree] = Compilation.GetSemanticModel(tree);
#pragma warning restore RS1030
    }

    /// <summary>Whether code at <paramref name="site"/> may use <paramref name="capability"/> in every target that compiles it.</summary>
    public bool Supports(Capability capability, SyntaxNode site) => Project.Targets.Support(capability, site);

    /// <summary>Whether the project has turned on another package's rule, which is off by default, as a warning or an error.</summary>
    public bool WarnsOf(string id, SyntaxTree tree) =>
        !(Compilation.Options.SpecificDiagnosticOptions.TryGetValue(id, out var level) && level == ReportDiagnostic.Suppress)
        && Suggestions.IsSetToWarn(id, tree, Compilation, Cancellation);
}
