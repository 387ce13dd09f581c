namespace Headroom.Analyzers.Semantics;

/// <summary>
/// An attribute is a request to code that we cannot see, such as a serializer. Only a short list asks for nothing.
/// </summary>
internal static class Attributes
{
    private static readonly string[] InertNamespaces =
        ["System.Diagnostics", "System.Diagnostics.CodeAnalysis", "System.Runtime.Versioning"];

    private static readonly string[] InertTypes =
    [
        "System.ObsoleteAttribute",
        "System.CLSCompliantAttribute",
        "System.AttributeUsageAttribute",
        "System.ComponentModel.DescriptionAttribute",
        "System.ComponentModel.EditorBrowsableAttribute",
        "System.Runtime.CompilerServices.MethodImplAttribute",
        "System.Runtime.CompilerServices.SkipLocalsInitAttribute",
        "System.Runtime.InteropServices.ClassInterfaceAttribute",
        "System.Runtime.InteropServices.ComVisibleAttribute",
    ];

    /// <summary>Whether an attribute may have a member set or called, or its initializer skipped.</summary>
    public static bool MayExpose(ISymbol member)
    {
        // `[field: ...]` puts an attribute on the field behind a property or parameter, so the syntax is asked too.
        if (!member.GetAttributes().All(IsInert) || member.DeclaringSyntaxReferences.Any(HasTargetedOrHidden))
        {
            return true;
        }

        // A serializer deals in objects, and a base class may ask for it on behalf of all its subclasses.
        return member is { IsStatic: false, Kind: not SymbolKind.Method }
            && member.ContainingType.WithBaseTypes().Any(MayExposeInstances);
    }

    public static bool IsInert(AttributeData attribute) =>
        attribute.AttributeClass is { } type
        && (InertNamespaces.Any(type.IsInNamespace) || InertTypes.Any(name => type.Is(name)));

    /// <summary>Whether another configuration may put an attribute on the declaration.</summary>
    public static bool MayBeHidden(MemberDeclarationSyntax declaration)
    {
        var first = declaration.ChildNodesAndTokens().First(child => child.AsNode() is not AttributeListSyntax);
        return declaration.DescendantTrivia(TextSpan.FromBounds(declaration.FullSpan.Start, first.SpanStart))
            .Any(Directives.IsHiddenAttribute);
    }

    private static bool MayExposeInstances(ITypeSymbol type) =>
        !type.IsFramework()
        && (!type.GetAttributes().All(IsInert) || type.DeclaringSyntaxReferences.Any(HasTargetedOrHidden));

    private static bool HasTargetedOrHidden(SyntaxReference reference) => reference.GetSyntax() switch
    {
        ParameterSyntax parameter => parameter.AttributeLists.Any(),
        VariableDeclaratorSyntax { Parent.Parent: MemberDeclarationSyntax field } => MayBeHidden(field),
        MemberDeclarationSyntax member => member.AttributeLists.Any(list => list.Target is not null)
            || MayBeHidden(member),
        _ => false,
    };
}
