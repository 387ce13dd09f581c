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
    public static bool IsImmutable(ITypeSymbol? type, RuleContext context) => IsImmutable(type, context, depth: 0);

    public static bool IsImmutableInFramework(ITypeSymbol type) => ImmutableTypes.Any(type.Is);

    private static bool IsImmutable(ITypeSymbol? type, RuleContext context, int depth)
    {
        type = type.WithoutNullable();
        if (type is null || type.IsSimple() || IsImmutableInFramework(type))
        {
            return true;
        }

        return depth < MaxDepth
            && ShowsAllItsFields(type, context)
            && type.GetMembers().OfType<IFieldSymbol>().Where(field => !field.IsStatic)
                .All(field => (field.IsReadOnly || type.IsValueType) && IsImmutable(field.Type, context, depth + 1));
    }

    /// <summary>A base class, a subclass or another configuration may add fields.</summary>
    private static bool ShowsAllItsFields(ITypeSymbol type, RuleContext context) =>
        type is { IsValueType: true, TypeKind: TypeKind.Struct }
            or { IsSealed: true, BaseType.SpecialType: SpecialType.System_Object }
        && (type.IsTupleType || type.IsDeclaredWhole(context));
}
