namespace Headroom.Analyzers.Semantics;

/// <summary>What types alone show about whether two values can share storage.</summary>
internal static class TypeAliasing
{
    /// <summary>Whether values of two array, span or collection types may be one object, or views of one.</summary>
    public static bool MayBeSameObject(ITypeSymbol? first, ITypeSymbol? second) => (first, second) switch
    {
        (IArrayTypeSymbol a, IArrayTypeSymbol b) => a.Rank == b.Rank && MayBeSameElement(a.ElementType, b.ElementType),
        (INamedTypeSymbol a, INamedTypeSymbol b) when KnownApis.IsSelfContained(a) && KnownApis.IsSelfContained(b) =>
            a.OriginalDefinition.IsSameAs(b.OriginalDefinition)
            && a.TypeArguments.Zip(b.TypeArguments, MayBeSameType).All(mayMatch => mayMatch),
        _ => true,
    };

    /// <summary>An object reference never shares its bytes with plain data.</summary>
    public static bool MayHoldSameBytes(ITypeSymbol? a, ITypeSymbol? b) =>
        (a, b) is not (({ IsReferenceType: true }, { IsUnmanagedType: true })
            or ({ IsUnmanagedType: true }, { IsReferenceType: true }));

    /// <summary>Whether a value of a type may be, or hold within itself, a struct of the other.</summary>
    public static bool MayContain(this ITypeSymbol? type, INamedTypeSymbol part) =>
        part.IsValueType && type is { IsReferenceType: false } && !type.IsSimple();

    /// <summary>The runtime lets an <c>int[]</c> pass as a <c>uint[]</c> or as an array of an enum.</summary>
    private static bool MayBeSameElement(ITypeSymbol a, ITypeSymbol b) =>
        a.IsSimple() && b.IsSimple() ? Storage(a) == Storage(b) : MayHoldSameBytes(a, b);

    private static bool MayBeSameType(ITypeSymbol a, ITypeSymbol b) => a.IsSameAs(b) || !IsExact(a) || !IsExact(b);

    /// <summary>False for a type with a type parameter, or one that has other spellings, as a tuple has.</summary>
    private static bool IsExact(ITypeSymbol type)
    {
        Operations.GuardStack();
        return type switch
        {
            IArrayTypeSymbol array => IsExact(array.ElementType),
            { IsTupleType: true } or { IsNativeIntegerType: true } or { SpecialType: SpecialType.System_Object } =>
                false,
            INamedTypeSymbol named =>
                named.TypeArguments.All(IsExact) && (named.ContainingType is null || IsExact(named.ContainingType)),
            _ => false,
        };
    }

    private static SpecialType Storage(ITypeSymbol type)
    {
        var number = ((type as INamedTypeSymbol)?.EnumUnderlyingType ?? type).SpecialType;
        return number switch
        {
            SpecialType.System_SByte or SpecialType.System_Boolean => SpecialType.System_Byte,
            SpecialType.System_UInt16 or SpecialType.System_Char => SpecialType.System_Int16,
            SpecialType.System_UInt32 => SpecialType.System_Int32,
            SpecialType.System_UInt64 or SpecialType.System_IntPtr or SpecialType.System_UIntPtr =>
                SpecialType.System_Int64,
            _ => number,
        };
    }
}
