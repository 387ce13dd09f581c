namespace Headroom.Analyzers.Rules.Allocations;

internal static class ItemSizes
{
    private const int ReferenceBytes = 8;

    /// <summary>Half-typed code may nest structs for ever.</summary>
    private const int DeepestStruct = 4;

    private static readonly string[] SmallStructs =
        ["System.DateTime", "System.DateTimeOffset", "System.Guid", "System.Range", "System.TimeSpan"];

    /// <summary>The bytes of a variable, padding aside. Null unless the source shows them for all builds.</summary>
    public static int? Of(ITypeSymbol type, RuleContext context, int depth = 0) => type switch
    {
        { IsReferenceType: true, TypeKind: not TypeKind.Dynamic } => ReferenceBytes,
        _ when PrimitiveSizes.Of(type) is { } bytes => bytes,
        _ when SmallStructs.Any(type.Is) => 16,
        INamedTypeSymbol named when depth < DeepestStruct => PartsOf(named, context)?
            .Aggregate((int?)0, (sum, part) => sum + Of(part, context, depth + 1)),
        _ => null,
    };

    private static IEnumerable<ITypeSymbol>? PartsOf(INamedTypeSymbol type, RuleContext context)
    {
        if (type.IsTupleType || type.Is("System.Collections.Generic.KeyValuePair`2"))
        {
            return type.TypeArguments;
        }

        // An attribute may set the size.
        if (!type.IsDeclaredWhole(context) || !type.GetAttributes().IsEmpty)
        {
            return null;
        }

        return type.GetMembers().OfType<IFieldSymbol>().Where(field => !field.IsStatic).Select(field => field.Type);
    }
}
