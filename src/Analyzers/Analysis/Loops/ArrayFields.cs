namespace Headroom.Analyzers.Analysis;

/// <summary>What the stores to a field show about the arrays that it can hold. Only the file that is being analysed is bound.</summary>
internal static class ArrayFields
{
    private const int MostStores = 4;

    /// <summary>The constant that gives that dimension of every array which the field ever holds. The field may still be null.</summary>
    public static IOperation? SizeOf(IFieldReferenceOperation reference, int dimension)
    {
        var field = reference.Field;
        if (!IsOnlySetHere(reference, out var variable) || Fields.Stores(field).Take(MostStores + 1).ToList() is not { Count: <= MostStores } stores)
        {
            return null;
        }

        var values = stores.ConvertAll(store => Fields.Place(store).Parent is AssignmentExpressionSyntax { RawKind: (int)SyntaxKind.SimpleAssignmentExpression } set ? set.Right : null);
        values.AddRange(variable.Initializer is null ? [] : new[] { variable.Initializer.Value });
        values.RemoveAll(value => value.IsKind(SyntaxKind.NullLiteralExpression));
        if (!values.TrueForAll(IsCreation))
        {
            return null;
        }

        var sizes = values.ConvertAll(value => Bind(value!, reference.SemanticModel!)?.DimensionSizes.ElementAtOrDefault(dimension));
        return sizes.Count > 0 && FixedValues.Of(sizes[0]) is int length && sizes.TrueForAll(size => length.Equals(FixedValues.Of(size))) ? sizes[0] : null;
    }

    /// <summary>Whether a field of this object or of its class holds the array that its initialiser makes, and never another.</summary>
    public static bool KeepsItsFirst(IOperation array) =>
        array is IFieldReferenceOperation { Instance: null or IInstanceReferenceOperation, Field: { ContainingType.IsReferenceType: true } field } reference
        && IsOnlySetHere(reference, out _) && IsCreation(Fields.OnlyValue(field)) && !field.HasAttribute("System.ThreadStaticAttribute");

    /// <summary>Whether all code that can set the field is in sight, and the same in every configuration.</summary>
    private static bool IsOnlySetHere(IFieldReferenceOperation reference, [System.Diagnostics.CodeAnalysis.NotNullWhen(true)] out VariableDeclaratorSyntax? variable)
    {
        var field = reference.Field;
        variable = field is { Type: IArrayTypeSymbol, ContainingType.DeclaringSyntaxReferences.Length: 1 } and ({ IsReadOnly: true } or { DeclaredAccessibility: Accessibility.Private })
            ? field.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() as VariableDeclaratorSyntax
            : null;
        return variable is { Parent.Parent: FieldDeclarationSyntax { Parent: TypeDeclarationSyntax type } declaration } && variable.SyntaxTree == reference.Syntax.SyntaxTree
            && !Directives.AreInside(declaration) && !Fields.IsInDisabledCode(field)
            && !(type.ContainsDirectives && Fields.Mentions(field).Append<SyntaxNode>(variable).Any(mention => Directives.IsConditional(mention, type)));
    }

    private static bool IsCreation(ExpressionSyntax? value) => value is ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax or InitializerExpressionSyntax;

    private static IArrayCreationOperation? Bind(ExpressionSyntax value, SemanticModel model) =>
        (value.Parent is EqualsValueClauseSyntax clause ? (model.GetOperation(clause) as ISymbolInitializerOperation)?.Value : model.GetOperation(value))
            ?.WithoutImplicitConversions() as IArrayCreationOperation;
}
