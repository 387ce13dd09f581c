namespace Headroom.Analyzers.Semantics;

/// <summary>Recognises constructors that touch nothing but their new object, from syntax alone.</summary>
internal static class Constructors
{
    /// <summary>
    /// Whether the constructor and the type's initializers only store literals, parameters and empty collections.
    /// </summary>
    public static bool OnlyStores(IMethodSymbol constructor)
    {
        if (constructor.IsFramework())
        {
            return constructor.Parameters.IsEmpty && IsCollection(constructor.ContainingType);
        }

        constructor = constructor.OriginalDefinition;
        return PlainDeclaration(constructor.ContainingType) is { } declaration
            && BodyOnlyStores(constructor)
            && declaration.Members.All(member => InitializerOnlyStores(member, constructor));
    }

    private static bool IsCollection(ITypeSymbol? type) =>
        type is not null && type.IsFramework() && type.IsInNamespace("System.Collections.Generic");

    /// <summary>The source of a type that has no base class, static constructor or other part to run code.</summary>
    private static TypeDeclarationSyntax? PlainDeclaration(INamedTypeSymbol type)
    {
        if (type.BaseType?.SpecialType is not (SpecialType.System_Object or SpecialType.System_ValueType)
            || type is not { StaticConstructors.IsEmpty: true, DeclaringSyntaxReferences.Length: 1 }
            || type.DeclaringSyntaxReferences[0].GetSyntax() is not TypeDeclarationSyntax declaration)
        {
            return null;
        }

        // Another configuration may have more members, more parts or other field types.
        bool isKnown = type.ContainingAssembly is ISourceAssemblySymbol project
            && type.IsDeclaredWhole(RuleContext.Of(project.Compilation));
        return isKnown ? declaration : null;
    }

    private static bool BodyOnlyStores(IMethodSymbol constructor)
    {
        var syntax = constructor.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax();
        if (syntax is not ConstructorDeclarationSyntax declaration)
        {
            return true;
        }

        var steps = declaration.Body?.Statements.Select(step => (step as ExpressionStatementSyntax)?.Expression)
            ?? [declaration.ExpressionBody?.Expression];
        return declaration.Initializer is null && steps.All(step => IsPlainStore(step, constructor));
    }

    private static bool InitializerOnlyStores(MemberDeclarationSyntax member, IMethodSymbol constructor)
    {
        return member switch
        {
            _ when member.Modifiers.Any(SyntaxKind.ConstKeyword) => true,
            BaseFieldDeclarationSyntax field =>
                field.Declaration.Variables.All(variable => IsPlain(variable.Identifier, variable.Initializer)),
            PropertyDeclarationSyntax property => IsPlain(property.Identifier, property.Initializer),
            _ => true,
        };

        bool IsPlain(SyntaxToken name, EqualsValueClauseSyntax? initializer) =>
            initializer is null || IsPlainValue(initializer.Value, name.ValueText, constructor);
    }

    private static bool IsPlainStore(ExpressionSyntax? step, IMethodSymbol constructor) =>
        step is AssignmentExpressionSyntax { RawKind: (int)SyntaxKind.SimpleAssignmentExpression } store
        && Members.OwnName(store.Left) is { } name
        && IsPlainValue(store.Right, name, constructor);

    /// <summary>The type of the value has to be that of the member, since a conversion may be user code.</summary>
    private static bool IsPlainValue(ExpressionSyntax value, string member, IMethodSymbol constructor)
    {
        if (StorageType(constructor.ContainingType, member) is not { } type)
        {
            return false;
        }

        return value switch
        {
            LiteralExpressionSyntax => type.WithoutNullable().IsSimple()
                || (type.IsReferenceType && value.IsKind(SyntaxKind.NullLiteralExpression)),
            IdentifierNameSyntax name => constructor.Parameters.Any(parameter =>
                parameter.Name == name.Identifier.ValueText && parameter.Type.IsSameAs(type)),
            _ => IsCollection(type) && IsEmptyCreation(value, type),
        };
    }

    private static bool IsEmptyCreation(ExpressionSyntax value, ITypeSymbol type) => value switch
    {
        CollectionExpressionSyntax collection => collection.Elements.Count == 0,
        not BaseObjectCreationExpressionSyntax { ArgumentList.Arguments.Count: 0, Initializer: null } => false,
        ObjectCreationExpressionSyntax creation => (creation.Type as GenericNameSyntax)?.Identifier.Text == type.Name,
        _ => true,
    };

    /// <summary>The type of an instance field or auto-property. A store to any other member may run code.</summary>
    private static ITypeSymbol? StorageType(INamedTypeSymbol type, string name) =>
        type.GetMembers(name).FirstOrDefault() switch
        {
            IFieldSymbol { IsStatic: false } field => field.Type,
            IPropertySymbol { IsStatic: false, IsAbstract: false } property when IsAutomatic(property) => property.Type,
            _ => null,
        };

    private static bool IsAutomatic(IPropertySymbol property) =>
        property.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is PropertyDeclarationSyntax declaration
        && Members.IsAutomatic(declaration);
}
