namespace Headroom.Analyzers.Semantics;

/// <summary>All that a matcher may consult besides the code it is given.</summary>
/// <param name="Models">
/// Keeps the semantic models that were asked for. Null under the compiler's analyzer driver, which keeps them itself.
/// </param>
internal readonly record struct RuleContext(
    ProjectContext Project,
    CancellationToken Cancellation,
    Dictionary<SyntaxTree, SemanticModel>? Models = null)
{
    public Compilation Compilation => Project.Compilation;

    public Settings Settings => Project.Settings;

    /// <summary>For an analysis that is given only code.</summary>
    public static RuleContext Of(SemanticModel model) => Of(model.Compilation);

    public static RuleContext Of(Compilation compilation) => new(ProjectContext.Of(compilation), default);

    /// <summary>The semantic model of a file, for a symbol's action, which is given none.</summary>
    public SemanticModel ModelOf(SyntaxTree tree)
    {
        if (Models is not null && Models.TryGetValue(tree, out var known))
        {
            return known;
        }

#pragma warning disable RS1030 // The alternative is a compilation-end diagnostic, which gets no lightbulb.
        var model = Compilation.GetSemanticModel(tree);
#pragma warning restore RS1030
        Models?.Add(tree, model);
        return model;
    }

    /// <summary>Whether code at the site may use the capability in every target that compiles it.</summary>
    public bool Supports(Capability capability, SyntaxNode site) => Project.Targets.Support(capability, site);

    /// <summary>Whether another package's rule warns in a file.</summary>
    public bool WarnsOf(string id, SyntaxTree tree) => Severities.Of(id, tree, Compilation, Cancellation) switch
    {
        ReportDiagnostic.Default => Severities.AssemblyThatWarnsOf(id) is { } owner && Settings.HasAnalyzers(owner),
        var severity => severity.Warns(),
    };

    /// <summary>Whether one of our rules reports in a file, so that another rule may leave a site to it.</summary>
    public bool Reports(RuleMetadata rule, SyntaxTree tree) =>
        Severities.Of(rule.Id, tree, Compilation, Cancellation)
            is not (ReportDiagnostic.Suppress or ReportDiagnostic.Hidden);
}
