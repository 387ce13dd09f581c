namespace Headroom.Analyzers.Analysis;

/// <summary>Decides whether two accesses can touch the same memory. They can, unless something shows that they cannot.</summary>
internal static class Aliasing
{
    public static bool MayOverlap(Access a, Access b) => (a.Kind, b.Kind) switch
    {
        _ when a.Kind > b.Kind => MayOverlap(b, a),
        (AccessKind.Variable, AccessKind.Variable) or (AccessKind.Field, AccessKind.Field) => a.Symbol.IsSameAs(b.Symbol),
        (AccessKind.Variable, AccessKind.Element) => b.Container!.Type is not IArrayTypeSymbol && Body.Of(a.Operation).IsAddressTaken(a.Symbol!),
        (AccessKind.Variable, AccessKind.Indirect) => Body.Of(a.Operation).IsAddressTaken(a.Symbol!),
        (AccessKind.Field, AccessKind.Indirect) => MayHoldSameBytes(a.Operation.Type, b.Operation.Type),
        (AccessKind.Element, AccessKind.Indirect) => !IsUnshared(a.Container!) && MayHoldSameBytes(a.Operation.Type, b.Operation.Type),
        (AccessKind.Element, AccessKind.Element) or (AccessKind.Collection, AccessKind.Collection) => MayAlias(a.Container!, b.Container!),
        (AccessKind.Indirect, AccessKind.Indirect or AccessKind.Collection) => true,
        _ => false,
    };

    /// <summary>Whether code that the analysis cannot see may change what <paramref name="read"/> reads.</summary>
    public static bool IsOpenToUnknownCode(Access read) => read.Kind switch
    {
        AccessKind.Variable => Body.Of(read.Operation).IsExposed(read.Symbol!),
        AccessKind.Field => !Members.IsFixedAfterConstruction(read.Symbol!),
        AccessKind.Element or AccessKind.Collection => !IsUnshared(read.Container!),
        _ => true,
    };

    /// <summary>Whether two arrays, spans, strings or collections may share storage.</summary>
    public static bool MayAlias(IOperation first, IOperation second)
    {
        (first, second) = (first.WithoutImplicitConversions(), second.WithoutImplicitConversions());
        if (first.Variable() is { } variable && variable.IsSameAs(second.Variable()))
        {
            return true;
        }

        return TypesMayAlias(first.Type, second.Type) && !IsNewerThan(first, second) && !IsNewerThan(second, first);
    }

    private static bool IsUnshared(IOperation container) =>
        container.WithoutImplicitConversions() is ILocalReferenceOperation local && Body.Of(local).IsUnshared(local.Local);

    /// <summary>Whether <paramref name="fresh"/> was made here, and <paramref name="other"/> cannot have been set from it.</summary>
    private static bool IsNewerThan(IOperation fresh, IOperation other)
    {
        if (fresh is not ILocalReferenceOperation { Local: var local })
        {
            return false;
        }

        var body = Body.Of(fresh);
        return body.IsUnshared(local) || (body.IsFresh(local) && other.Variable() is { } variable
            && (body.IsFresh(variable) || (variable is IParameterSymbol && variable.ContainingSymbol.IsSameAs(local.ContainingSymbol) && body.IsNeverReassigned(variable))));
    }

    private static bool TypesMayAlias(ITypeSymbol? first, ITypeSymbol? second) => (first, second) switch
    {
        // The runtime lets an int[] pass as a uint[] or as an array of an enum.
        (IArrayTypeSymbol a, IArrayTypeSymbol b) => a.Rank == b.Rank && MayHoldSameBytes(a.ElementType, b.ElementType)
            && !(a.ElementType.IsSimple() && b.ElementType.IsSimple() && Storage(a.ElementType) != Storage(b.ElementType)),
        (INamedTypeSymbol { TypeKind: TypeKind.Class } a, INamedTypeSymbol { TypeKind: TypeKind.Class } b) when KnownApis.IsSelfContained(a) && KnownApis.IsSelfContained(b) =>
            a.OriginalDefinition.IsSameAs(b.OriginalDefinition)
            && a.TypeArguments.Zip(b.TypeArguments, (x, y) => x.IsSameAs(y) || !(IsClosed(x) && IsClosed(y))).All(mayMatch => mayMatch),
        _ => true,
    };

    private static bool IsClosed(ITypeSymbol type)
    {
        Operations.GuardStack();
        return type is IArrayTypeSymbol array
            ? IsClosed(array.ElementType)
            : type is INamedTypeSymbol { IsTupleType: false, IsNativeIntegerType: false, SpecialType: not SpecialType.System_Object } named
                && named.TypeArguments.All(IsClosed) && (named.ContainingType is null || IsClosed(named.ContainingType));
    }

    private static SpecialType Storage(ITypeSymbol type) => ((type as INamedTypeSymbol)?.EnumUnderlyingType ?? type).SpecialType switch
    {
        SpecialType.System_SByte or SpecialType.System_Boolean => SpecialType.System_Byte,
        SpecialType.System_UInt16 or SpecialType.System_Char => SpecialType.System_Int16,
        SpecialType.System_UInt32 => SpecialType.System_Int32,
        SpecialType.System_UInt64 or SpecialType.System_IntPtr or SpecialType.System_UIntPtr => SpecialType.System_Int64,
        var other => other,
    };

    /// <summary>An object reference never shares its bytes with plain data.</summary>
    private static bool MayHoldSameBytes(ITypeSymbol? a, ITypeSymbol? b) =>
        !(a is { IsReferenceType: true } && b is { IsUnmanagedType: true }) && !(b is { IsReferenceType: true } && a is { IsUnmanagedType: true });
}
