namespace Headroom.Analyzers.Semantics;

internal static class TypeDeclarations
{
    /// <summary>Whether the project's source shows all that a type has, wherever it is used.</summary>
    public static bool IsFullyVisible(this ITypeSymbol type, RuleContext context) =>
        type.DeclaringSyntaxReferences.FirstOrDefault() is { } part
        && type.IsFullyVisible(part.GetSyntax(context.Cancellation), context);

    /// <summary>Whether the project's source shows all that a type has, in every configuration.</summary>
    /// <param name="site">The code that uses the type.</param>
    public static bool IsFullyVisible(this ITypeSymbol type, SyntaxNode site, RuleContext context)
    {
        // A compiled assembly hides its private members.
        if (!type.ContainingAssembly.IsSameAs(context.Compilation.Assembly))
        {
            return false;
        }

        var parts = type.DeclaringSyntaxReferences.Select(part => part.GetSyntax(context.Cancellation));
        if (parts.Any(part => Directives.BranchInside(part, part.FullSpan)))
        {
            return false;
        }

        return !type.GetMembers().Prepend(type).Any(symbol => Configurations.Varies(symbol, site, context));
    }
}
