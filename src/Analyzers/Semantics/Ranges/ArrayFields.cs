namespace Headroom.Analyzers.Semantics;

/// <summary>What all the stores to a field or auto-property show about the arrays that it can hold.</summary>
internal static class ArrayFields
{
    /// <summary>Each one is a member to bind.</summary>
    private const int MostStores = 4;

    /// <summary>The constant size of that dimension in every array that a field holds. It may still be null.</summary>
    public static IOperation? SizeOf(IFieldReferenceOperation reference, int dimension)
    {
        var model = reference.SemanticModel!;
        if (reference.Type is not IArrayTypeSymbol
            || Creations(reference.Field, model) is not { Count: > 0 and <= MostStores + 1 } creations
            || creations.Exists(creation => creation.SyntaxTree != model.SyntaxTree))
        {
            return null;
        }

        var sizes = creations.ConvertAll(value => Bind(value, model)?.DimensionSizes.ElementAtOrDefault(dimension));
        bool areEqual = FixedValues.Of(sizes[0]) is int length
            && sizes.TrueForAll(size => length.Equals(FixedValues.Of(size)));
        return areEqual && !sizes.Exists(size => Configurations.IsUncertain(size!)) ? sizes[0] : null;
    }

    /// <summary>
    /// Whether a field of this object or its class always holds the array that its initializer makes.
    /// </summary>
    public static bool KeepsItsFirst(IOperation array) =>
        array is IFieldReferenceOperation { Instance: null or IInstanceReferenceOperation, Field: var field }
        && field is { Type: IArrayTypeSymbol, ContainingType.IsReferenceType: true }
        && HoldsOnlyNewArrays(field, array.SemanticModel!)
        && IsCreation(Fields.OnlyValue(field));

    /// <summary>Whether a field or auto-property is only ever null or set by <c>new</c>.</summary>
    public static bool HoldsOnlyNewArrays(ISymbol member, SemanticModel model) => Creations(member, model) is not null;

    public static bool IsOnlySetByItsType(ISymbol member) => member
        is IFieldSymbol { IsReadOnly: true }
        or IFieldSymbol { DeclaredAccessibility: Accessibility.Private }
        or IPropertySymbol { SetMethod: null or { DeclaredAccessibility: Accessibility.Private } };

    /// <summary>The <c>new</c> expressions that set a member, or null if it may get any other array.</summary>
    private static List<ExpressionSyntax>? Creations(ISymbol member, SemanticModel model)
    {
        member = member.OriginalDefinition;
        if (!IsOnlySetByItsType(member) || !member.ContainingAssembly.IsSameAs(model.Compilation.Assembly))
        {
            return null;
        }

        var declaration = member.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax();
        if (declaration is not (VariableDeclaratorSyntax or PropertyDeclarationSyntax) || Fields.HasHiddenUses(member))
        {
            return null;
        }

        List<ExpressionSyntax?> values =
        [
            .. declaration.ChildNodes().OfType<EqualsValueClauseSyntax>().Select(initializer => initializer.Value),
            .. Fields.Stores(member).Select(StoredValue),
        ];
        values.RemoveAll(value => value is LiteralExpressionSyntax && IsUnconditional(value));
        return values.TrueForAll(value => IsCreation(value) && IsUnconditional(value!))
            ? [.. values.OfType<ExpressionSyntax>()]
            : null;
    }

    private static ExpressionSyntax? StoredValue(IdentifierNameSyntax store) =>
        (store.WithQualifier().Parent as AssignmentExpressionSyntax)?.Right;

    private static bool IsCreation(ExpressionSyntax? value) =>
        value is ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax or InitializerExpressionSyntax;

    /// <summary>Whether no <c>#if</c> within or beside the value offers another one.</summary>
    private static bool IsUnconditional(ExpressionSyntax value)
    {
        var (before, after) = (value.GetFirstToken().GetPreviousToken(), value.GetLastToken().GetNextToken());
        var around = TextSpan.FromBounds(before.Span.End, after.SpanStart);
        return !Directives.BranchInside(value.SyntaxTree.GetRoot(), around);
    }

    private static IArrayCreationOperation? Bind(ExpressionSyntax creation, SemanticModel model)
    {
        var value = creation.Parent is EqualsValueClauseSyntax clause
            ? (model.GetOperation(clause) as ISymbolInitializerOperation)?.Value
            : model.GetOperation(creation);
        return value?.WithoutImplicitConversions() as IArrayCreationOperation;
    }
}
