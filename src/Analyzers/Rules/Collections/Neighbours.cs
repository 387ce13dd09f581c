namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Lets a rule leave a site to another one, unless the user has turned that one off.</summary>
internal static class Neighbours
{
    public static bool IsOn(DiagnosticDescriptor rule, IOperation site, RuleContext context)
    {
        var options = context.Compilation.Options;
        bool isSet = options.SpecificDiagnosticOptions.TryGetValue(rule.Id, out var severity) && severity == ReportDiagnostic.Suppress;
        isSet = isSet || options.SyntaxTreeOptionsProvider is { } files
            && (files.TryGetDiagnosticValue(site.Syntax.SyntaxTree, rule.Id, context.Cancellation, out severity)
                || files.TryGetGlobalDiagnosticValue(rule.Id, context.Cancellation, out severity));
        return !isSet || severity is not (ReportDiagnostic.Suppress or ReportDiagnostic.Hidden);
    }
}
