namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Tells whether a multidimensional array was made by <c>new</c>. Only <c>Array.CreateInstance</c> gives other lower
/// bounds than 0.
/// </summary>
internal static class GridOrigins
{
    /// <summary>Whether this is null, or made by <c>new</c> with the element type that it is declared with.</summary>
    public static bool IsMadeByNew(IOperation grid) => EntryValues.Holds(grid, grid, (value, _) => IsNewHere(value));

    private static bool IsNewHere(IOperation grid) => grid switch
    {
        IArrayCreationOperation => true,

        // Stores are not bound, so an element type that could be covariant does not qualify below.
        { Type: not IArrayTypeSymbol { ElementType.IsValueType: true } } => false,
        ILocalReferenceOperation local => IsOnlySetByNew(local.Local, Body.Of(local)),
        IFieldReferenceOperation field => ArrayFields.HoldsOnlyNewArrays(field.Field, grid.SemanticModel!),
        IPropertyReferenceOperation property =>
            Members.BackingField(property) is { } member && ArrayFields.HoldsOnlyNewArrays(member, grid.SemanticModel!),
        _ => false,
    };

    private static bool IsOnlySetByNew(ILocalSymbol local, Body body)
    {
        if (Places.IsReference(local) || body.IsInDisabledCode(local))
        {
            return false;
        }

        return local.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is VariableDeclaratorSyntax declarator
            && IsNewOrNothing(declarator.Initializer?.Value)
            && body.Writes(local)
                .All(write => (write.Parent as IAssignmentOperation)?.Value is IArrayCreationOperation);
    }

    private static bool IsNewOrNothing(ExpressionSyntax? value) =>
        value is null or LiteralExpressionSyntax
            or ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax or InitializerExpressionSyntax;
}
