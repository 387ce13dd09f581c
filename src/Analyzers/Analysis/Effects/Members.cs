namespace Headroom.Analyzers.Analysis;

/// <summary>What the source of a type shows about its fields and properties, read from syntax so that nothing has to be bound.</summary>
internal static class Members
{
    /// <summary>
    /// What a property read amounts to if it runs no code of its own: the auto-property itself, or the field that its
    /// getter returns. Null if it may be overridden or comes from another assembly, where a build cannot see its source.
    /// </summary>
    public static ISymbol? BackingField(IPropertyReferenceOperation reference)
    {
        var property = reference.Property.OriginalDefinition;
        if (property.ContainingType.IsAnonymousType)
        {
            return property;
        }

        bool mayBeOverridden = (property.IsVirtual || property.IsAbstract || property.IsOverride) && !property.IsSealed && !property.ContainingType.IsSealed;
        if (mayBeOverridden || property.IsIndexer || property.IsExtern || property.RefKind != RefKind.None
            || !property.ContainingAssembly.IsSameAs(reference.SemanticModel?.Compilation.Assembly))
        {
            return null;
        }

        return property.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() switch
        {
            ParameterSyntax => property,
            PropertyDeclarationSyntax { ContainsDirectives: true } declaration when Directives.AreInside(declaration, WithoutAttributes(declaration)) => null,
            PropertyDeclarationSyntax declaration when IsAutomatic(declaration) => property,
            PropertyDeclarationSyntax declaration when ReturnedName(declaration) is { } name =>
                property.ContainingType.GetMembers(name).OfType<IFieldSymbol>().FirstOrDefault(field => field.Type.IsSameAs(property.Type) && field.IsStatic == property.IsStatic),
            _ => null,
        };
    }

    /// <summary>Whether no call can change this field, auto-property or primary constructor parameter of an object that exists.</summary>
    public static bool IsFixedAfterConstruction(ISymbol member) => member switch
    {
        IFieldSymbol { IsReadOnly: true } or IFieldSymbol { IsConst: true } => true,
        IPropertySymbol { SetMethod: null or { IsInitOnly: true } } => true,
        IFieldSymbol { DeclaredAccessibility: Accessibility.Private, IsVolatile: false } field => IsOnlyInitialised(field, field.Type),
        IPropertySymbol { SetMethod.DeclaredAccessibility: Accessibility.Private } property => IsOnlyInitialised(property, property.Type),
        IParameterSymbol parameter => IsOnlyInitialised(parameter, parameter.Type),
        _ => false,
    };

    private static bool IsOnlyInitialised(ISymbol member, ITypeSymbol type) =>
        (type.IsReferenceType || type.IsSimple()) && (member.IsStatic || member.ContainingType.IsReferenceType)
        && !member.HasAttribute("System.ThreadStaticAttribute")
        && !member.ContainingType.DeclaringSyntaxReferences.IsEmpty && !Fields.IsInDisabledCode(member)
        && Fields.Stores(member).All(store => !member.IsStatic && IsInitialStore(store));

    /// <summary>Whether this is a constructor's store to its own object.</summary>
    private static bool IsInitialStore(IdentifierNameSyntax name) =>
        Fields.Place(name) is var place && IsWriteTarget(place, out bool escapes) && !escapes
        && place is IdentifierNameSyntax { Parent.Parent: not InitializerExpressionSyntax } or MemberAccessExpressionSyntax { Expression: ThisExpressionSyntax }
        && name.Ancestors().First(outer => outer is MemberDeclarationSyntax or AnonymousFunctionExpressionSyntax or LocalFunctionStatementSyntax) is ConstructorDeclarationSyntax;

    /// <summary>Whether the syntax around <paramref name="place"/> stores to it, or takes a reference that <paramref name="escapes"/>.</summary>
    public static bool IsWriteTarget(SyntaxNode place, out bool escapes)
    {
        while (place.Parent is ParenthesizedExpressionSyntax or TupleExpressionSyntax or ArgumentSyntax { Parent: TupleExpressionSyntax }
            || place.Parent.IsKind(SyntaxKind.SuppressNullableWarningExpression))
        {
            place = place.Parent!;
        }

        escapes = place.Parent is RefExpressionSyntax or MakeRefExpressionSyntax or ArgumentSyntax { RefKindKeyword.RawKind: (int)SyntaxKind.RefKeyword }
            || place.Parent.IsKind(SyntaxKind.AddressOfExpression);
        return escapes || place.Parent switch
        {
            AssignmentExpressionSyntax assignment => assignment.Left == place,
            ArgumentSyntax argument => argument.RefKindKeyword.IsKind(SyntaxKind.OutKeyword),
            PostfixUnaryExpressionSyntax => true,
            PrefixUnaryExpressionSyntax prefix => prefix.Kind() is SyntaxKind.PreIncrementExpression or SyntaxKind.PreDecrementExpression,
            _ => false,
        };
    }

    private static TextSpan WithoutAttributes(PropertyDeclarationSyntax property) =>
        TextSpan.FromBounds(property.Modifiers.Any() ? property.Modifiers[0].SpanStart : property.Type.SpanStart, property.Span.End);

    private static bool IsAutomatic(PropertyDeclarationSyntax property) =>
        !property.Modifiers.Any(SyntaxKind.PartialKeyword)
        && property.AccessorList?.Accessors.All(accessor => accessor is { Body: null, ExpressionBody: null }) == true;

    private static string? ReturnedName(PropertyDeclarationSyntax property)
    {
        var getter = property.AccessorList?.Accessors.FirstOrDefault(accessor => accessor.IsKind(SyntaxKind.GetAccessorDeclaration));
        var value = (property.ExpressionBody ?? getter?.ExpressionBody)?.Expression
            ?? (getter?.Body?.Statements is { Count: 1 } statements ? (statements[0] as ReturnStatementSyntax)?.Expression : null);
        return ((value is MemberAccessExpressionSyntax { Expression: ThisExpressionSyntax } access ? access.Name : value) as IdentifierNameSyntax)?.Identifier.ValueText;
    }
}
