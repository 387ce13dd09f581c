namespace Headroom.Analyzers.Semantics;

/// <summary>Async functions and iterators, which may have no <c>ref</c> or span local before C# 13.</summary>
internal static class StateMachines
{
    /// <summary>
    /// Whether the nearest function around the operation is async or an iterator, in any configuration.
    /// </summary>
    public static bool IsInStateMachine(this IOperation site) =>
        site.Owner() is IMethodSymbol function
        && (function.IsAsync || (Body.Of(site).HasYield && Yields(site.Nearest(Operations.IsFunction) ?? site.Root())));

    /// <summary>Whether a <c>ref</c> or span local that lives across no suspension may be declared here.</summary>
    public static bool AllowsRefLocal(this IOperation site, RuleContext context) =>
        context.Supports(Capability.CSharp13, site.Syntax) || !site.IsInStateMachine();

    private static bool Yields(IOperation function) =>
        Directives.DisabledTextMentions(function.Syntax, "yield")
        || function.Syntax
            .DescendantNodes(node => node == function.Syntax
                || node is not (ExpressionSyntax or LocalFunctionStatementSyntax))
            .Any(node => node is YieldStatementSyntax);
}
