namespace Headroom.Analyzers.Semantics;

internal static class TypeDeclarations
{
    /// <summary>Whether one declaration, which is not partial, shows all that a type has in every build.</summary>
    public static bool IsDeclaredWhole(this ITypeSymbol type, RuleContext context) =>
        type.DeclaringSyntaxReferences is { Length: 1 } parts
        && parts[0].GetSyntax(context.Cancellation) is TypeDeclarationSyntax declaration
        && !declaration.Modifiers.Any(SyntaxKind.PartialKeyword)
        && type.IsFullyVisible(declaration, context);

    /// <summary>Whether the project's source shows all that a type has, in every configuration.</summary>
    /// <param name="site">The code that uses the type.</param>
    public static bool IsFullyVisible(this ITypeSymbol type, SyntaxNode site, RuleContext context)
    {
        // A compiled assembly hides its private members.
        if (!type.ContainingAssembly.IsSameAs(context.Compilation.Assembly))
        {
            return false;
        }

        if (type is INamedTypeSymbol named && context.Project.HiddenCode.MayHavePartOf(named))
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
