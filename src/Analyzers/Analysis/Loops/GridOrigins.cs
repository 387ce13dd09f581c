namespace Headroom.Analyzers.Analysis;

/// <summary>Tells whether a multidimensional array was made by <c>new</c>. Only <c>Array.CreateInstance</c> gives other lower bounds than 0.</summary>
internal static class GridOrigins
{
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

    /// <summary>Whether this is a member of <c>this</c> that gets a new array before any method can run, and keeps it.</summary>
    public static bool IsSetOnConstruction(IOperation grid)
    {
        var member = grid is IPropertyReferenceOperation property ? Members.BackingField(property) : (grid as IFieldReferenceOperation)?.Field;
        if (member is not { ContainingType: { IsReferenceType: true } type } || grid is not IMemberReferenceOperation { Instance: IInstanceReferenceOperation }
            || !Members.IsFixedAfterConstruction(member) || !IsMadeByNew(grid) || grid.Syntax.FirstAncestorOrSelf<ConstructorDeclarationSyntax>() is not null)
        {
            return false;
        }

        var constructors = type.InstanceConstructors.Select(constructor => constructor.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() as ConstructorDeclarationSyntax).ToList();
        var stores = constructors.OfType<SyntaxNode>().SelectMany(constructor => constructor.DescendantNodes().OfType<AssignmentExpressionSyntax>()).Where(store => Sets(store, member.Name));
        return !stores.Any(store => store.Right is LiteralExpressionSyntax)
            && (InitialValue(member) is not (null or LiteralExpressionSyntax)
                || (type.BaseType?.SpecialType == SpecialType.System_Object && type.GetMembers(WellKnownMemberNames.DestructorName).IsEmpty
                    && constructors.TrueForAll(constructor => constructor is not null && SetsFirst(constructor, member))));
    }

    private static bool Sets(AssignmentExpressionSyntax store, string name) =>
        (store.Left is MemberAccessExpressionSyntax { Expression: ThisExpressionSyntax } own ? own.Name : store.Left) is IdentifierNameSyntax target && target.Identifier.ValueText == name;

    /// <summary>Whether the constructor assigns the member before it can return, run another member or hand out <c>this</c>.</summary>
    private static bool SetsFirst(ConstructorDeclarationSyntax constructor, ISymbol member)
    {
        if (constructor.Initializer.IsKind(SyntaxKind.ThisConstructorInitializer))
        {
            return true;
        }

        static bool IsAutomatic(ISymbol property) => property is { IsVirtual: false, IsAbstract: false }
            && property.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is PropertyDeclarationSyntax { AccessorList.Accessors: var accessors }
            && accessors.All(accessor => accessor is { Body: null, ExpressionBody: null });
        static bool RunsCode(ISymbol other) => !other.IsStatic && (other is IMethodSymbol or IEventSymbol || (other is IPropertySymbol && !IsAutomatic(other)));
        bool IsHidden(SyntaxNode node) => node is ParameterSyntax or VariableDeclaratorSyntax or SingleVariableDesignationSyntax && node.ChildTokens().Any(token => token.ValueText == member.Name);
        var steps = constructor.Body?.Statements.Select(statement => (statement as ExpressionStatementSyntax)?.Expression) ?? [constructor.ExpressionBody?.Expression];
        return steps.OfType<AssignmentExpressionSyntax>().FirstOrDefault(store => Sets(store, member.Name)) is { } first && !constructor.ContainsDirectives
            && (first.Left is MemberAccessExpressionSyntax || !constructor.DescendantNodes().Any(IsHidden))
            && !constructor.DescendantNodes().Where(node => node.SpanStart < first.Span.End).Any(node =>
                node is ReturnStatementSyntax or GotoStatementSyntax or BaseExpressionSyntax or ThisExpressionSyntax { Parent: not MemberAccessExpressionSyntax { Parent: AssignmentExpressionSyntax } }
                || (node is SimpleNameSyntax name && member.ContainingType.GetMembers(name.Identifier.ValueText).Any(RunsCode)));
    }

    private static ExpressionSyntax? InitialValue(ISymbol variable) => variable.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() switch
    {
        VariableDeclaratorSyntax declarator => declarator.Initializer?.Value,
        PropertyDeclarationSyntax property => property.Initializer?.Value,
        _ => null,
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
        && !Fields.IsInDisabledCode(member) && Fields.Stores(member).All(store => Fields.Place(store).Parent is AssignmentExpressionSyntax set && IsNewOrNothing(set.Right));

    private static bool IsDeclaredWithNew(ISymbol variable) =>
        variable.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is VariableDeclaratorSyntax or PropertyDeclarationSyntax && IsNewOrNothing(InitialValue(variable));

    private static bool IsNewOrNothing(ExpressionSyntax? value) =>
        value is null or ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax or InitializerExpressionSyntax or LiteralExpressionSyntax;
}
