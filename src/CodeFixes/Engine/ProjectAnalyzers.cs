using Microsoft.CodeAnalysis.Diagnostics;

namespace Headroom.CodeFixes.Engine;

/// <summary>The project's other analyzers, those of its enforced code style among them.</summary>
internal static class ProjectAnalyzers
{
    private const string OurNamespace = "Headroom.Analyzers.";

    public static async Task<IEnumerable<Diagnostic>> RunAsync(TargetDocument file)
    {
        var analyzers = Of(file)
            .Where(analyzer => analyzer is DiagnosticSuppressor || RulesOf(analyzer).Any(rule => MayWarn(rule, file)))
            .ToImmutableArray();
        if (analyzers.All(analyzer => analyzer is DiagnosticSuppressor))
        {
            return [];
        }

        // An analyzer that crashes has no opinion.
        var options = new CompilationWithAnalyzersOptions(
            file.Document.Project.AnalyzerOptions,
            onAnalyzerException: (_, _, _) => { },
            concurrentAnalysis: false,
            logAnalyzerExecutionTime: false);
        var (analysis, model) = (file.Model.Compilation.WithAnalyzers(analyzers, options), file.Model);
        var cancellation = file.Context.Cancellation;
        var ofSyntax = await analysis.GetAnalyzerSyntaxDiagnosticsAsync(model.SyntaxTree, cancellation)
            .ConfigureAwait(false);
        var ofMeaning = await analysis.GetAnalyzerSemanticDiagnosticsAsync(model, filterSpan: null, cancellation)
            .ConfigureAwait(false);
        return ofSyntax.Concat(ofMeaning).Where(diagnostic => diagnostic.Location.IsInSource);
    }

    /// <summary>Tells by its id whether a rule warns in a file.</summary>
    public static Predicate<string> WarningsIn(TargetDocument file)
    {
        var rules = Of(file).SelectMany(RulesOf).ToLookup(rule => rule.Id);
        return id => file.Context.WarnsOf(id, file.Model.SyntaxTree) || rules[id].Any(rule => Warns(rule, file));
    }

    /// <remarks>Ours are known by name, since the project may have loaded its own copy of the assembly.</remarks>
    private static IEnumerable<DiagnosticAnalyzer> Of(TargetDocument file) =>
        file.Document.Project.AnalyzerReferences
            .SelectMany(reference => reference.GetAnalyzers(LanguageNames.CSharp))
            .Distinct()
            .Where(analyzer => !analyzer.GetType().FullName.StartsWith(OurNamespace, StringComparison.Ordinal));

    private static IEnumerable<DiagnosticDescriptor> RulesOf(DiagnosticAnalyzer analyzer)
    {
        try
        {
            return [.. analyzer.SupportedDiagnostics];
        }
        catch (Exception failure) when (failure is not OperationCanceledException)
        {
            // The compiler leaves out such an analyzer too.
            return [];
        }
    }

    /// <summary>A code style rule may take its severity from its option, as in <c>true:warning</c>.</summary>
    private static bool MayWarn(DiagnosticDescriptor rule, TargetDocument file) =>
        Warns(rule, file) || rule.CustomTags.Contains("CustomSeverityConfigurable");

    private static bool Warns(DiagnosticDescriptor rule, TargetDocument file)
    {
        ReportDiagnostic[] settings = [ConfiguredSeverity.ById(rule, file), ConfiguredSeverity.InBulk(rule, file)];
        return settings.Any(severity => severity != ReportDiagnostic.Default)
            ? settings.Any(severity => severity.Warns())
            : rule.IsEnabledByDefault && rule.DefaultSeverity >= DiagnosticSeverity.Warning;
    }
}
