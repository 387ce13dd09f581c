using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Tells whether a multidimensional array was made by <c>new</c>. Only <c>Array.CreateInstance</c> gives other lower bounds than 0.</summary>
internal static class GridOrigins
{
    private static readonly ConditionalWeakTable<SyntaxNode, HashSet<string>> NamesFromElsewhere = new();

    /// <summary>Whether the expression is null or an array made by <c>new</c> with the very element type that it is declared with.</summary>
    public static bool IsMadeByNew(IOperation grid) => grid switch
    {
        ILocalReferenceOperation { Local: var local } => IsMadeByNew(local, grid.Type!, Body.Of(grid)),
        IFieldReferenceOperation { Field: var field } => (field.IsReadOnly || field.DeclaredAccessibility == Accessibility.Private) && IsOnlySetByNew(field, field.Type),
        IPropertyReferenceOperation reference => Members.BackingField(reference) switch
        {
            IFieldSymbol field => (field.IsReadOnly || field.DeclaredAccessibility == Accessibility.Private) && IsOnlySetByNew(field, field.Type),
            IPropertySymbol { SetMethod: null or { DeclaredAccessibility: Accessibility.Private } } property => IsOnlySetByNew(property, property.Type),
            _ => false,
        },
        _ => false,
    };

    private static bool IsMadeByNew(ILocalSymbol local, ITypeSymbol type, Body body)
    {
        bool IsNew(IOperation? value) => value?.WithoutImplicitConversions() is IArrayCreationOperation creation && creation.Type.IsSameAs(type);
        return body.OnlyValue(local) is { } only
            ? IsNew(only)
            : !Places.IsReference(local) && !body.IsInDisabledCode(local) && IsDeclaredWithNew(local)
                && body.Writes(local).All(write => write.Parent is ISimpleAssignmentOperation set && set.Target == write && IsNew(set.Value))
                && type is IArrayTypeSymbol { ElementType.IsValueType: true };
    }

    /// <summary>Only names are compared, so an element type that could be covariant does not qualify.</summary>
    private static bool IsOnlySetByNew(ISymbol member, ITypeSymbol type) =>
        type is IArrayTypeSymbol { ElementType.IsValueType: true } && IsDeclaredWithNew(member)
        && member.ContainingType.DeclaringSyntaxReferences.All(part => !NamesFromElsewhere.GetValue(part.GetSyntax(), FindNamesFromElsewhere).Contains(member.Name));

    private static bool IsDeclaredWithNew(ISymbol variable) => variable.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() switch
    {
        VariableDeclaratorSyntax declarator => IsNewOrNothing(declarator.Initializer?.Value),
        PropertyDeclarationSyntax property => IsNewOrNothing(property.Initializer?.Value),
        _ => false,
    };

    private static bool IsNewOrNothing(ExpressionSyntax? value) =>
        value is null or ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax or InitializerExpressionSyntax or LiteralExpressionSyntax;

    private static HashSet<string> FindNamesFromElsewhere(SyntaxNode type) =>
    [
        .. type.DescendantNodes().OfType<IdentifierNameSyntax>().Where(IsSetFromElsewhere).Select(name => name.Identifier.ValueText),
        .. Directives.DisabledWords(type),
    ];

    private static bool IsSetFromElsewhere(IdentifierNameSyntax name)
    {
        SyntaxNode place = name.Parent is MemberBindingExpressionSyntax || (name.Parent is MemberAccessExpressionSyntax access && access.Name == name) ? name.Parent : name;
        return Members.IsWriteTarget(place, out _) && !(place.Parent is AssignmentExpressionSyntax set && IsNewOrNothing(set.Right));
    }
}
