namespace Headroom.Analyzers.Rules.Collections;

/// <summary>What a type's declaration shows about its <c>Equals</c> and <c>GetHashCode</c>.</summary>
internal static class Hashing
{
    /// <summary>How far fields of fields are followed. A record may contain itself.</summary>
    private const int MaxDepth = 3;

    /// <summary>Whether the framework compares the type, and <c>==</c> agrees with it. NaN rules floats out.</summary>
    public static bool IsBuiltIn(ITypeSymbol? type) =>
        type.WithoutNullable() is { } value
        && (value.IsSimple() ? !value.IsFloatingPoint() : value.IsValueType && Keys.IsImmutableInFramework(value));

    /// <summary>Whether equal values have one hash code, which never changes, and no user code decides that.</summary>
    public static bool IsStable(ITypeSymbol type, RuleContext context) => IsStable(type, context, depth: 0);

    /// <summary>Whether the type says when values are equal, and leaves the hash code as it was.</summary>
    public static bool IsMissing(ITypeSymbol type) =>
        (Declares(type, nameof(Equals)) || IsEquatable(type))
        && type.TypeKind is TypeKind.Class or TypeKind.Struct
        && !type.IsFramework()
        && !Declares(type, nameof(GetHashCode));

    public static bool IsEquatable(ITypeSymbol type) =>
        type.AllInterfaces.Any(contract => contract.Is("System.IEquatable`1"));

    private static bool IsStable(ITypeSymbol type, RuleContext context, int depth)
    {
        type = type.WithoutNullable()!;
        if (IsBuiltIn(type) || type is IArrayTypeSymbol || IsComparedByReference(type, context))
        {
            return true;
        }

        return depth < MaxDepth
            && (type.IsTupleType || HasGeneratedEquality(type, context))
            && type.GetMembers().OfType<IFieldSymbol>().Where(field => !field.IsStatic)
                .All(field => (field.IsReadOnly || type.IsValueType) && IsStable(field.Type, context, depth + 1));
    }

    private static bool IsComparedByReference(ITypeSymbol type, RuleContext context) =>
        type is { TypeKind: TypeKind.Class, IsSealed: true, BaseType.SpecialType: SpecialType.System_Object }
        && type.IsDeclaredWhole(context)
        && !IsEquatable(type)
        && !Declares(type, nameof(Equals))
        && !Declares(type, nameof(GetHashCode));

    private static bool HasGeneratedEquality(ITypeSymbol type, RuleContext context) =>
        type is { IsRecord: true, IsSealed: true, BaseType.SpecialType: not SpecialType.None }
        && type.IsDeclaredWhole(context)
        && type.GetMembers(nameof(Equals)).Concat(type.GetMembers(nameof(GetHashCode)))
            .All(method => method.IsImplicitlyDeclared)
        && type.Interfaces.Count(contract => contract.Is("System.IEquatable`1")) == 1
        && type.GetMembers().OfType<IMethodSymbol>().All(method => method.ExplicitInterfaceImplementations.IsEmpty);

    private static bool Declares(ITypeSymbol type, string method) =>
        type.WithBaseTypes().SelectMany(level => level.GetMembers(method))
            .Any(member => member.IsOverride && member.ContainingType.SpecialType != SpecialType.System_ValueType);
}
