namespace Headroom.Analyzers.Rules.Collections;

internal static class Keys
{
    /// <summary>How far fields of fields are followed. A type may contain itself.</summary>
    private const int MaxDepth = 3;

    private static readonly string[] ImmutableTypes =
    [
        "System.Guid", "System.DateTime", "System.DateTimeOffset", "System.DateOnly", "System.TimeOnly",
        "System.TimeSpan", "System.Type", "System.Numerics.BigInteger",
    ];

    /// <summary>Whether a key of this type finds the same entry as long as its variable is not assigned.</summary>
    public static bool IsImmutable(ITypeSymbol? type) => IsImmutable(type, depth: 0);

    public static bool IsImmutableInFramework(ITypeSymbol type) => ImmutableTypes.Any(type.Is);

    private static bool IsImmutable(ITypeSymbol? type, int depth)
    {
        type = type.WithoutNullable();
        if (type is null || type.IsSimple() || IsImmutableInFramework(type))
        {
            return true;
        }

        return depth < MaxDepth
            && ShowsAllItsFields(type)
            && type.GetMembers().OfType<IFieldSymbol>().All(field => field.IsStatic || IsImmutable(field, depth));
    }

    private static bool IsImmutable(IFieldSymbol field, int depth) =>
        (field.IsReadOnly || field.ContainingType.IsValueType) && IsImmutable(field.Type, depth + 1);

    /// <summary>Metadata leaves out private fields, and a base class or a subclass may add its own.</summary>
    private static bool ShowsAllItsFields(ITypeSymbol type) =>
        type is { IsValueType: true, TypeKind: TypeKind.Struct }
            or { IsSealed: true, BaseType.SpecialType: SpecialType.System_Object }
        && (type.IsTupleType || !type.DeclaringSyntaxReferences.IsEmpty);
}
