namespace Headroom.Analyzers.Semantics;

/// <summary>What the source of a type shows about its properties, and about which of its state can change.</summary>
internal static class Members
{
    /// <summary>
    /// What a property read amounts to if it runs no code of its own: the auto-property itself, or the field that its
    /// getter returns. Null if it may be overridden, or comes from another assembly, whose source a build cannot see.
    /// </summary>
    public static ISymbol? BackingField(IPropertyReferenceOperation reference)
    {
        var property = reference.Property.OriginalDefinition;
        if (property.ContainingType.IsAnonymousType)
        {
            return property;
        }

        if (property is not { IsIndexer: false, IsExtern: false, RefKind: RefKind.None }
            || MayBeOverridden(property)
            || !property.ContainingAssembly.IsSameAs(reference.SemanticModel?.Compilation.Assembly))
        {
            return null;
        }

        return property.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() switch
        {
            ParameterSyntax => property,
            PropertyDeclarationSyntax declaration when HasDirectives(declaration) => null,
            PropertyDeclarationSyntax declaration when IsAutomatic(declaration) => property,
            PropertyDeclarationSyntax declaration => ReturnedField(property, declaration),
            _ => null,
        };
    }

    public static bool IsAutomatic(PropertyDeclarationSyntax property) =>
        !property.Modifiers.Any(SyntaxKind.PartialKeyword)
        && property.AccessorList?.Accessors.All(accessor => accessor is { Body: null, ExpressionBody: null }) == true;

    /// <summary>
    /// Whether no call can change this field, auto-property or primary constructor parameter of an object that exists.
    /// </summary>
    /// <param name="reader">The project that reads the member, if it may not be the one that declares it.</param>
    public static bool IsFixedAfterConstruction(ISymbol member, Compilation? reader = null) => member switch
    {
        IFieldSymbol { IsConst: true } => true,
        IFieldSymbol { IsReadOnly: true } or IPropertySymbol { SetMethod: null or { IsInitOnly: true } } =>
            (reader is null ? FieldIndex.Of(member) : FieldIndex.Of(reader))?.IsOpenToReflection(member) != true,
        IFieldSymbol { DeclaredAccessibility: Accessibility.Private, IsVolatile: false } field =>
            IsOnlyInitialized(field, field.Type),
        IPropertySymbol { SetMethod.DeclaredAccessibility: Accessibility.Private } property =>
            IsOnlyInitialized(property, property.Type),
        IParameterSymbol parameter => IsOnlyInitialized(parameter, parameter.Type),
        _ => false,
    };

    /// <summary>Whether the syntax around <paramref name="place"/> stores to it or takes a reference to it.</summary>
    /// <param name="escapes">Whether it takes a reference, through which other code may store later.</param>
    public static bool IsWriteTarget(SyntaxNode place, out bool escapes)
    {
        while (place.Parent is { } outer && IsSamePlace(outer))
        {
            place = outer;
        }

        escapes = place.Parent is RefExpressionSyntax or MakeRefExpressionSyntax
            || place.Parent.IsKind(SyntaxKind.AddressOfExpression)
            || (place.Parent is ArgumentSyntax passed && passed.RefKindKeyword.IsKind(SyntaxKind.RefKeyword));
        return escapes || place.Parent switch
        {
            AssignmentExpressionSyntax assignment => assignment.Left == place,
            ArgumentSyntax argument => argument.RefKindKeyword.IsKind(SyntaxKind.OutKeyword),
            PostfixUnaryExpressionSyntax => true,
            PrefixUnaryExpressionSyntax prefix =>
                prefix.Kind() is SyntaxKind.PreIncrementExpression or SyntaxKind.PreDecrementExpression,
            _ => false,
        };
    }

    /// <summary>The member, lambda, local function or query whose code this is.</summary>
    public static SyntaxNode FunctionAround(SyntaxNode node) => node.Ancestors().First(outer =>
        outer is MemberDeclarationSyntax or AnonymousFunctionExpressionSyntax or LocalFunctionStatementSyntax
            or QueryExpressionSyntax);

    /// <summary>The <c>x</c> in <c>x</c> and <c>this.x</c>.</summary>
    public static string? OwnName(ExpressionSyntax? place) => place switch
    {
        IdentifierNameSyntax name => name.Identifier.ValueText,
        MemberAccessExpressionSyntax { Expression: ThisExpressionSyntax } access => access.Name.Identifier.ValueText,
        _ => null,
    };

    private static bool IsSamePlace(SyntaxNode outer) =>
        outer is ParenthesizedExpressionSyntax or CheckedExpressionSyntax or TupleExpressionSyntax
            or ArgumentSyntax { Parent: TupleExpressionSyntax }
        || outer.IsKind(SyntaxKind.SuppressNullableWarningExpression);

    private static bool MayBeOverridden(IPropertySymbol property) =>
        property is { IsVirtual: true } or { IsAbstract: true } or { IsOverride: true }
        && property is { IsSealed: false, ContainingType.IsSealed: false };

    private static bool IsOnlyInitialized(ISymbol member, ITypeSymbol type)
    {
        // A struct changes with no store to its name: by a method of its own, or with the struct that holds it.
        bool holdsStruct = !type.IsReferenceType && !type.IsSimple();
        if (holdsStruct || member is { IsStatic: false, ContainingType.IsReferenceType: false })
        {
            return false;
        }

        return !member.ContainingType.DeclaringSyntaxReferences.IsEmpty
            && !Fields.HasHiddenUses(member)
            && Fields.Stores(member).All(store => !member.IsStatic && IsInitialStore(store));
    }

    /// <summary>Whether this is a constructor's store to its own object.</summary>
    private static bool IsInitialStore(IdentifierNameSyntax name)
    {
        var place = name.WithQualifier();
        if (!IsWriteTarget(place, out bool escapes) || escapes)
        {
            return false;
        }

        // In an object initializer, a simple name is a member of the new object.
        return OwnName(place) is not null
            && place is not IdentifierNameSyntax { Parent.Parent: InitializerExpressionSyntax }
            && FunctionAround(name) is ConstructorDeclarationSyntax;
    }

    /// <summary>Attributes are left out, as they are often under an <c>#if</c> of their own.</summary>
    private static bool HasDirectives(PropertyDeclarationSyntax property)
    {
        int start = property.Modifiers.Any() ? property.Modifiers[0].SpanStart : property.Type.SpanStart;
        return Directives.AreInside(property, TextSpan.FromBounds(start, property.Span.End));
    }

    private static IFieldSymbol? ReturnedField(IPropertySymbol property, PropertyDeclarationSyntax declaration)
    {
        var getter = declaration.AccessorList?.Accessors
            .FirstOrDefault(accessor => accessor.IsKind(SyntaxKind.GetAccessorDeclaration));
        var onlyStatement = getter?.Body?.Statements is { Count: 1 } statements ? statements[0] : null;
        var value = (declaration.ExpressionBody ?? getter?.ExpressionBody)?.Expression
            ?? (onlyStatement as ReturnStatementSyntax)?.Expression;
        if (OwnName(value) is not { } name)
        {
            return null;
        }

        return property.ContainingType.GetMembers(name).OfType<IFieldSymbol>()
            .FirstOrDefault(field => field.Type.IsSameAs(property.Type) && field.IsStatic == property.IsStatic);
    }
}
