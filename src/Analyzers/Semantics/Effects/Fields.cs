namespace Headroom.Analyzers.Semantics;

/// <summary>
/// What a type's source shows about one of its fields, auto-properties or primary constructor parameters.
/// </summary>
internal static class Fields
{
    /// <summary>Each simple name in the type, nested types included, that is spelled like the member.</summary>
    public static IEnumerable<IdentifierNameSyntax> Mentions(ISymbol member) =>
        Parts(member).SelectMany(part => Names.In(part)[member.Name]).OfType<IdentifierNameSyntax>();

    /// <summary>The mentions that may store to the member, or take a reference to it.</summary>
    public static IEnumerable<IdentifierNameSyntax> Stores(ISymbol member) =>
        FieldIndex.Of(member)?.StoresOf(member, FindStores) ?? [];

    /// <summary>Those in the type's own constructors, which are found without reading the whole type.</summary>
    public static IEnumerable<IdentifierNameSyntax> StoresInConstructors(ISymbol member) =>
        member.ContainingType.Constructors
            .SelectMany(constructor => constructor.DeclaringSyntaxReferences, (_, source) => source.GetSyntax())
            .OfType<ConstructorDeclarationSyntax>()
            .SelectMany(constructor => Names.In(constructor)[member.Name])
            .OfType<IdentifierNameSyntax>()
            .Where(name => MayStore(name, member));

    /// <summary>
    /// Whether code that <see cref="Mentions"/> does not show may read the member, set it, or make an object without
    /// running its initializer. Any conclusion from the mentions or from <c>readonly</c> needs this to be false.
    /// </summary>
    public static bool HasHiddenUses(ISymbol member) =>
        Parts(member).Any(part => Directives.DisabledTextMentions(part, member.Name))
        || FieldIndex.Of(member)?.HasHiddenUses(member) == true;

    /// <summary>The use of the field at one of its mentions, or null if the name means something else there.</summary>
    public static IFieldReferenceOperation? Bind(
        IFieldSymbol field, SimpleNameSyntax name, SemanticModel model, CancellationToken cancellation)
    {
        var use = model.GetOperation(name.WithQualifier(), cancellation) as IFieldReferenceOperation;
        return field.IsSameAs(use?.Field.OriginalDefinition) ? use : null;
    }

    /// <summary>A declaration of just this field, with an initializer, that a fix can move or change whole.</summary>
    public static (FieldDeclarationSyntax Declaration, EqualsValueClauseSyntax Initializer)? PlainDeclaration(
        IFieldSymbol field)
    {
        var variable = field.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() as VariableDeclaratorSyntax;
        if (variable is not { Initializer: { } initializer, Parent.Parent: FieldDeclarationSyntax declaration })
        {
            return null;
        }

        bool isPlain = declaration is { Declaration.Variables.Count: 1, AttributeLists.Count: 0 };
        return isPlain && !declaration.ContainsDiagnostics && !Directives.AreInside(declaration)
            ? (declaration, initializer)
            : null;
    }

    /// <summary>The initializer of a field whose value every reader sees, or null.</summary>
    public static ExpressionSyntax? OnlyValue(IFieldSymbol field)
    {
        if (field.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is not VariableDeclaratorSyntax variable)
        {
            return null;
        }

        // Other types can set it, or `default` can make a struct without running the initializer.
        if (field is { IsReadOnly: false, DeclaredAccessibility: not Accessibility.Private }
            or { IsStatic: false, ContainingType.IsReferenceType: false })
        {
            return null;
        }

        if (variable.Initializer is null || Stores(field).Any() || HasHiddenUses(field))
        {
            return null;
        }

        return field.IsStatic && FieldIndex.Of(field)?.MayBeReadEarly(field) != false
            ? null
            : variable.Initializer.Value;
    }

    /// <summary>Whether this is a field that always holds the object that its initializer makes.</summary>
    public static bool IsAlwaysNew(IOperation value) =>
        value is IFieldReferenceOperation { Field: var field, Instance: null or IInstanceReferenceOperation }
        && field.ContainingAssembly.IsSameAs(value.SemanticModel?.Compilation.Assembly)
        && OnlyValue(field) is BaseObjectCreationExpressionSyntax or CollectionExpressionSyntax;

    /// <summary>The declarations of the member's type.</summary>
    public static IEnumerable<SyntaxNode> Parts(ISymbol member) =>
        member.ContainingType.DeclaringSyntaxReferences.Select(part => part.GetSyntax());

    private static IdentifierNameSyntax[] FindStores(ISymbol member) =>
        [.. Mentions(member).Where(name => MayStore(name, member))];

    private static bool MayStore(IdentifierNameSyntax name, ISymbol member) =>
        Members.IsWriteTarget(name.WithQualifier(), out _) || MayBeRefReceiver(name, member);

    /// <summary>An extension member with a <c>ref</c> receiver stores to <c>count</c> in <c>count.Bump()</c>.</summary>
    private static bool MayBeRefReceiver(IdentifierNameSyntax name, ISymbol member)
    {
        var type = (member as IFieldSymbol)?.Type ?? (member as IParameterSymbol)?.Type;
        return type is { IsValueType: true }
            && name.WithQualifier().WithParentheses().Parent is MemberAccessExpressionSyntax access
            && !type.WithBaseTypes().Any(owner => owner.GetMembers(access.Name.Identifier.ValueText).Any());
    }
}
