using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Recognises constructors that touch nothing but their new object, from syntax alone.</summary>
internal static class Constructors
{
    private static readonly ConditionalWeakTable<IMethodSymbol, object> Known = new();

    /// <summary>Whether the constructor and the type's initialisers only store literals, parameters and empty collections.</summary>
    public static bool OnlyStores(IMethodSymbol constructor) =>
        constructor.IsFramework()
            ? constructor.Parameters.IsEmpty && IsCollection(constructor.ContainingType)
            : (bool)Known.GetValue(constructor.OriginalDefinition, static definition => IsPlain(definition));

    private static bool IsCollection(ITypeSymbol? type) => type is not null && type.IsFramework() && type.IsInNamespace("System.Collections.Generic");

    private static bool IsPlain(IMethodSymbol constructor)
    {
        var type = constructor.ContainingType;
        if (type is not { BaseType.SpecialType: SpecialType.System_Object or SpecialType.System_ValueType, StaticConstructors.IsEmpty: true, DeclaringSyntaxReferences.Length: 1 }
            || type.DeclaringSyntaxReferences[0].GetSyntax() is not TypeDeclarationSyntax declaration || Directives.BranchInside(declaration, declaration.Span))
        {
            return false;
        }

        bool Stores(string name, ExpressionSyntax? value) => value is null || IsPlainValue(value, StorageType(type, name), constructor);
        bool IsStore(ExpressionSyntax? step) =>
            step is AssignmentExpressionSyntax { RawKind: (int)SyntaxKind.SimpleAssignmentExpression } store
            && (store.Left is MemberAccessExpressionSyntax { Expression: ThisExpressionSyntax } own ? own.Name : store.Left) is IdentifierNameSyntax target
            && Stores(target.Identifier.ValueText, store.Right);

        var body = constructor.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() as ConstructorDeclarationSyntax;
        return (body is null || (body.Initializer is null
                && (body.Body?.Statements.All(statement => IsStore((statement as ExpressionStatementSyntax)?.Expression)) ?? IsStore(body.ExpressionBody?.Expression))))
            && declaration.Members.All(member => member switch
            {
                BaseFieldDeclarationSyntax field => field.Modifiers.Any(SyntaxKind.ConstKeyword)
                    || field.Declaration.Variables.All(variable => Stores(variable.Identifier.ValueText, variable.Initializer?.Value)),
                PropertyDeclarationSyntax property => Stores(property.Identifier.ValueText, property.Initializer?.Value),
                _ => true,
            });
    }

    /// <summary>The type of an instance field or auto-property. Null for any other member, where a store may run code.</summary>
    private static ITypeSymbol? StorageType(INamedTypeSymbol type, string name) => type.GetMembers(name).FirstOrDefault() switch
    {
        IFieldSymbol { IsStatic: false } field => field.Type,
        IPropertySymbol { IsStatic: false, IsAbstract: false } property
            when property.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is PropertyDeclarationSyntax { AccessorList.Accessors: var accessors }
                && accessors.All(accessor => accessor is { Body: null, ExpressionBody: null }) => property.Type,
        _ => null,
    };

    /// <summary>The types have to agree, since a conversion may be user code.</summary>
    private static bool IsPlainValue(ExpressionSyntax value, ITypeSymbol? type, IMethodSymbol constructor) => value switch
    {
        LiteralExpressionSyntax => type.WithoutNullable().IsSimple() || (type is { IsReferenceType: true } && value.IsKind(SyntaxKind.NullLiteralExpression)),
        IdentifierNameSyntax name => constructor.Parameters.Any(parameter => parameter.Name == name.Identifier.ValueText && parameter.Type.IsSameAs(type)),
        CollectionExpressionSyntax { Elements.Count: 0 } or ImplicitObjectCreationExpressionSyntax { ArgumentList.Arguments.Count: 0, Initializer: null } => IsCollection(type),
        ObjectCreationExpressionSyntax { ArgumentList.Arguments.Count: 0, Initializer: null, Type: GenericNameSyntax name } => IsCollection(type) && name.Identifier.Text == type!.Name,
        _ => false,
    };
}
