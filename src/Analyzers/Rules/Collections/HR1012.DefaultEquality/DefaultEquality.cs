using System.Reflection;

namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A field or an auto-property, as the source names it.</summary>
internal sealed record StructPart(string Name, ITypeSymbol Type);

/// <summary>A struct outside the public API that is hashed or searched for with its default equality.</summary>
internal sealed record DefaultEquality(
    INamedTypeSymbol Type, StructDeclarationSyntax Declaration, List<StructPart> Parts)
    : Finding(Declaration.Identifier.GetLocation(), Type.Name)
{
    /// <summary>The most arguments that <c>HashCode.Combine</c> takes.</summary>
    private const int MostCombined = 8;

    /// <summary>Whether <c>HashCode.Combine</c> makes the hash code. If not, a tuple does.</summary>
    public bool CombinesHashes { get; private init; }

    public override IEnumerable<NewMember> NewMembers =>
        [new(Type, MemberTypes.Method, IsStatic: false, Accessibility.Public)];

    public static DefaultEquality? Match(INamedTypeSymbol type, RuleContext context)
    {
        if (type is not { TypeKind: TypeKind.Struct, IsRecord: false, IsRefLikeType: false }
            || type.WithContainingTypes().All(IsVisibleOutside)
            || Hashing.IsEquatable(type)
            || type.MemberNames.Any(name => name is nameof(Equals) or nameof(GetHashCode)))
        {
            return null;
        }

        if (WholeDeclaration(type) is not { } declaration
            || context.Project.HiddenCode.MayChangeModifiersOf(type)
            || PartsOf(type, declaration) is not { Count: > 0 } parts
            || !context.Supports(Capability.CSharp7, declaration))
        {
            return null;
        }

        bool combines = parts.Count <= MostCombined && context.Supports(Capability.CombinedHashes, declaration);
        if (!combines && (parts.Count == 1 || !context.Supports(Capability.Tuples, declaration)))
        {
            return null;
        }

        var uses = new KeyUses(type, context);
        return uses.UseDefaultEquality()
            ? new(type, declaration, parts)
            {
                CombinesHashes = combines,
                Payoff = Payoff.AddsCode,
                ReviewReason =
                    Obstacle(type, declaration, parts, context) ?? uses.HashDependence() ?? uses.InterfaceTest(),
            }
            : null;
    }

    private static bool IsVisibleOutside(INamedTypeSymbol type) =>
        type.DeclaredAccessibility
            is Accessibility.Public or Accessibility.Protected or Accessibility.ProtectedOrInternal;

    /// <summary>Null if another part, another configuration or a layout may give the struct other contents.</summary>
    private static StructDeclarationSyntax? WholeDeclaration(INamedTypeSymbol type) =>
        type.DeclaringSyntaxReferences[0].GetSyntax()
            is StructDeclarationSyntax { ContainsDiagnostics: false } declaration
        && !declaration.Modifiers.Any(SyntaxKind.PartialKeyword)
        && !Directives.BranchInside(declaration, declaration.Span)
        && !Attributes.MayBeHidden(declaration)
        && type.GetAttributes().All(attribute => Attributes.IsInert(attribute) || IsSerializable(attribute))
            ? declaration
            : null;

    private static bool IsSerializable(AttributeData attribute) =>
        attribute.AttributeClass.Is("System.SerializableAttribute");

    /// <summary>Null if the struct has state that cannot be named or compared.</summary>
    private static List<StructPart>? PartsOf(INamedTypeSymbol type, StructDeclarationSyntax declaration)
    {
        var fields = type.GetMembers().OfType<IFieldSymbol>().Where(field => !field.IsStatic).ToList();
        if (!fields.TrueForAll(IsNamed)
            || type.GetMembers().OfType<IEventSymbol>().Any()
            || KeepsParameter(declaration))
        {
            return null;
        }

        return fields.ConvertAll(field => new StructPart((field.AssociatedSymbol ?? field).Name, field.Type));
    }

    private static bool IsNamed(IFieldSymbol field)
    {
        if (field.Type.TypeKind is TypeKind.Pointer or TypeKind.FunctionPointer or TypeKind.Dynamic or TypeKind.Error)
        {
            return false;
        }

        return field.AssociatedSymbol?.DeclaringSyntaxReferences[0].GetSyntax() is PropertyDeclarationSyntax property
            ? Members.IsAutomatic(property) && property.ExplicitInterfaceSpecifier is null
            : !field.IsImplicitlyDeclared;
    }

    /// <summary>A primary constructor's parameter becomes a field if any code but an initialiser uses it.</summary>
    private static bool KeepsParameter(StructDeclarationSyntax declaration) =>
        declaration.ParameterList?.Parameters
            .SelectMany(parameter => Names.In(declaration)[parameter.Identifier.ValueText])
            .Any(use => use.Parent is not EqualsValueClauseSyntax { Parent: var owner }
                || owner is not (PropertyDeclarationSyntax or { Parent.Parent: FieldDeclarationSyntax })) == true;

    private static string? Obstacle(
        INamedTypeSymbol type, StructDeclarationSyntax declaration, List<StructPart> parts, RuleContext context)
    {
        // The default hash code may read only the first field, so the others need never have had a usable one.
        if (parts.Find(part => !IsStable(part.Type)) is { } unstable)
        {
            return $"the hash code would rely on that of '{unstable.Name}'";
        }

        if (parts.Select(part => part.Type).Append(type).Any(MayConvertImplicitly))
        {
            return "a call of Equals may go to the new overload through an implicit conversion";
        }

        return type.GetMembers().Where(member => parts.Exists(part => part.Name == member.Name))
            .Any(member => Configurations.Varies(member, declaration, context))
            ? "a field may have another type in another configuration"
            : null;

        bool IsStable(ITypeSymbol part) => Hashing.IsStable(part, context)
            || (part.WithoutNullable().IsFloatingPoint()
                && context.Supports(Capability.FloatFieldEquality, declaration));
    }

    private static bool MayConvertImplicitly(ITypeSymbol type) =>
        !type.IsFramework() && type.GetMembers(WellKnownMemberNames.ImplicitConversionName).Any();
}
