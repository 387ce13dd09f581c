namespace Headroom.Analyzers.Analysis;

/// <summary>Async functions and iterators, which may have no <c>ref</c> local and no local of a <c>ref struct</c> before C# 13.</summary>
internal static class StateMachines
{
    /// <summary>Whether the nearest function around the operation is async or an iterator.</summary>
    public static bool IsInStateMachine(this IOperation site) =>
        site.Owner() is IMethodSymbol function
        && (function.IsAsync || (function.ReturnType.Name is "IEnumerable" or "IEnumerator" && Yields((site.Nearest(Operations.IsFunction) ?? site.Root()).Syntax)));

    /// <summary>Whether a <c>ref</c> or <c>ref struct</c> local may be declared here, given that it lives across no <c>await</c> or <c>yield</c>.</summary>
    public static bool AllowsRefLocal(this IOperation site, RuleContext context) => context.Supports(Capability.CSharp13, site.Syntax) || !site.IsInStateMachine();

    private static bool Yields(SyntaxNode function) =>
        function.DescendantNodes(node => node == function || node is not (ExpressionSyntax or LocalFunctionStatementSyntax)).Any(node => node is YieldStatementSyntax);
}
