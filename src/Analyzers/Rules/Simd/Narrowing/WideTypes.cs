namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Recognises <c>Vector256</c> and <c>Vector512</c>.</summary>
internal static class WideTypes
{
    public static bool Is(ITypeSymbol? type) => Lane.WidthOf(type) > 128;

    /// <summary>Whether this is a wide vector, or a pointer, array or generic type made from one.</summary>
    public static bool IsIn(ITypeSymbol? type) => Is(type) || type switch
    {
        IPointerTypeSymbol pointer => IsIn(pointer.PointedAtType),
        IArrayTypeSymbol array => IsIn(array.ElementType),
        INamedTypeSymbol named => named.TypeArguments.Any(IsIn),
        _ => false,
    };

    public static bool IsCount(IOperation operation) => CountOf(operation) is not null;

    /// <summary>The value of <c>Vector256&lt;T&gt;.Count</c> or of the size of a wide vector, or null for other code.</summary>
    public static int? CountOf(IOperation operation) => operation switch
    {
        IPropertyReferenceOperation { Property: { Name: "Count", ContainingType: var type } } when Is(type) => Lane.WidthOf(type) / (Lane.Of(type)?.Bits ?? 8),
        ISizeOfOperation size when Is(size.TypeOperand) => Lane.WidthOf(size.TypeOperand) / 8,
        IInvocationOperation { TargetMethod: { Name: "SizeOf", TypeArguments.Length: 1 } method } when Is(method.TypeArguments[0]) => Lane.WidthOf(method.TypeArguments[0]) / 8,
        _ => null,
    };
}
