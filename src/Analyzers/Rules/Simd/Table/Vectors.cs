namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Recognises the framework's vector types. <c>Vector256</c> and <c>Vector512</c> are the wide ones.</summary>
internal static class Vectors
{
    /// <summary>
    /// The width of <c>Vector128</c>, <c>Vector128&lt;T&gt;</c> and their kin, and 0 for other types.
    /// </summary>
    public static int WidthOf(ITypeSymbol? type) => type?.Name switch
    {
        "Vector64" when type.IsFramework() => 64,
        "Vector128" when type.IsFramework() => 128,
        "Vector256" when type.IsFramework() => 256,
        "Vector512" when type.IsFramework() => 512,
        _ => 0,
    };

    /// <summary>The width of the widest vector that a method takes or returns.</summary>
    public static int WidestIn(IMethodSymbol method) =>
        method.Parameters.Select(parameter => parameter.Type).Append(method.ReturnType).Max(WidthOf);

    public static bool IsVector(this ITypeSymbol? type) => WidthOf(type) > 0;

    public static bool IsWideVector(this ITypeSymbol? type) => WidthOf(type) > 128;

    /// <summary>Whether this is a wide vector, or a pointer, array or generic type made from one.</summary>
    public static bool HoldsWideVector(this ITypeSymbol? type) => type switch
    {
        IPointerTypeSymbol pointer => pointer.PointedAtType.HoldsWideVector(),
        IArrayTypeSymbol array => array.ElementType.HoldsWideVector(),
        INamedTypeSymbol named => named.IsWideVector() || named.TypeArguments.Any(HoldsWideVector),
        _ => false,
    };

    /// <summary>Whether this is <c>AsByte</c> or one of its kin, which see the same bits as another type.</summary>
    public static bool IsView(IMethodSymbol method) =>
        method.ContainingType.IsVector() && method.Name.StartsWith("As", StringComparison.Ordinal);

    public static bool IsWideCount(IOperation operation) => WideCount(operation) is not null;

    /// <summary>The value of <c>Vector256&lt;T&gt;.Count</c> or of a wide vector's size, or else null.</summary>
    public static int? WideCount(IOperation operation) => operation switch
    {
        IPropertyReferenceOperation { Property: { Name: "Count", ContainingType: var type } } =>
            Divide(type, Lane.Of(type)?.Bits ?? 8),
        ISizeOfOperation size => Divide(size.TypeOperand, 8),
        IInvocationOperation call when call.TargetMethod.Is("System.Runtime.CompilerServices.Unsafe", "SizeOf") =>
            Divide(call.TargetMethod.TypeArguments[0], 8),
        _ => null,
    };

    private static int? Divide(ITypeSymbol type, int bits) => type.IsWideVector() ? WidthOf(type) / bits : null;
}
