namespace Headroom.Analyzers.Semantics;

internal static class PrimitiveSizes
{
    /// <summary>The bytes in an array of a constant number of them, or null.</summary>
    public static long? Of(IArrayCreationOperation creation) =>
        creation is { DimensionSizes.Length: 1, Type: IArrayTypeSymbol array }
        && creation.DimensionSizes[0].ConstantValue.Value is int length
            ? Of(array.ElementType) * (long)length
            : null;

    /// <summary>The most bytes that a number, a character, a <c>bool</c> or an enum takes. Null for others.</summary>
    public static int? Of(ITypeSymbol type) => type.SpecialType switch
    {
        _ when type is INamedTypeSymbol { EnumUnderlyingType: { } number } => Of(number),
        SpecialType.System_Boolean or SpecialType.System_Byte or SpecialType.System_SByte => 1,
        SpecialType.System_Char or SpecialType.System_Int16 or SpecialType.System_UInt16 => 2,
        SpecialType.System_Int32 or SpecialType.System_UInt32 or SpecialType.System_Single => 4,
        SpecialType.System_Int64 or SpecialType.System_UInt64 or SpecialType.System_Double => 8,
        SpecialType.System_IntPtr or SpecialType.System_UIntPtr => 8,
        SpecialType.System_Decimal => 16,
        _ => null,
    };
}
