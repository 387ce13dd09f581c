using System.Diagnostics.CodeAnalysis;

namespace Headroom.Analyzers.Core;

/// <summary>Recognises the framework's types and members, and the kinds of type that matter to proofs.</summary>
internal static class Symbols
{
    /// <summary>The container of a C# 14 extension block's members, which Roslyn 4.8 has no name for.</summary>
    private const TypeKind ExtensionBlock = (TypeKind)14;

    /// <summary>The public key tokens of .NET, .NET Standard and .NET Framework.</summary>
    private static readonly ulong[] FrameworkKeys =
        [0x7cec85d7bea7798e, 0xb03f5f7f11d50a3a, 0xb77a5c561934e089, 0xcc7b13ffcd2ddd51];

    /// <summary>Whether this is the framework's type of a metadata name such as <c>System.Span`1</c>.</summary>
    public static bool Is([NotNullWhen(true)] this ITypeSymbol? type, string fullName) =>
        type is INamedTypeSymbol && type.HasName(fullName) && type.IsFramework();

    /// <summary>Whether this is the member <paramref name="name"/> of a type of the framework.</summary>
    public static bool Is([NotNullWhen(true)] this ISymbol? member, string typeName, string name) =>
        member?.Name == name && member.ContainingType.Is(typeName);

    public static bool IsSameAs(this ISymbol? symbol, ISymbol? other) =>
        SymbolEqualityComparer.Default.Equals(symbol, other);

    public static bool Include(this ImmutableArray<ILocalSymbol> locals, ISymbol? symbol) =>
        locals.Any(local => local.IsSameAs(symbol));

    /// <summary>
    /// Whether the symbol comes from .NET itself. Anyone can name an assembly <c>System.Something</c>.
    /// </summary>
    public static bool IsFramework(this ISymbol symbol) =>
        symbol.ContainingAssembly?.Identity is { IsStrongName: true } assembly
        && (assembly.Name is "mscorlib" or "netstandard"
            || assembly.Name.StartsWith("System", StringComparison.Ordinal))
        && FrameworkKeys.Contains(assembly.PublicKeyToken.Aggregate(0UL, (key, part) => (key << 8) | part));

    /// <summary>
    /// Whether this is an extension method or a member of an extension block. Its receiver may be null.
    /// </summary>
    public static bool IsExtension(this ISymbol? member) =>
        member is IMethodSymbol { IsExtensionMethod: true } or { ContainingType.TypeKind: ExtensionBlock };

    public static bool IsInNamespace(this ITypeSymbol type, string fullName) =>
        type.ContainingNamespace.HasName(fullName);

    /// <summary>The compiler knows an attribute by its name, wherever it is declared.</summary>
    public static bool HasAttribute(this ISymbol symbol, string fullName) =>
        symbol.GetAttributes().Any(attribute => attribute.AttributeClass.HasName(fullName));

    /// <summary>Whether a type or namespace has this metadata name, in any assembly.</summary>
    public static bool HasName(this ISymbol? symbol, string fullName)
    {
        var rest = fullName.AsSpan();
        for (; symbol is not (null or INamespaceSymbol { IsGlobalNamespace: true }); symbol = symbol.ContainingSymbol)
        {
            int separator = rest.LastIndexOfAny('.', '+');
            if (!HasSimpleName(symbol, rest.Slice(separator + 1)))
            {
                return false;
            }

            if (separator < 0)
            {
                return symbol.ContainingSymbol is INamespaceSymbol { IsGlobalNamespace: true };
            }

            rest = rest.Slice(0, separator);
        }

        return false;
    }

    public static bool IsSpan([NotNullWhen(true)] this ITypeSymbol? type) =>
        type is { IsRefLikeType: true } && (type.Is("System.Span`1") || type.Is("System.ReadOnlySpan`1"));

    public static bool IsString([NotNullWhen(true)] this ITypeSymbol? type) =>
        type?.SpecialType == SpecialType.System_String;

    /// <summary>The built-in integer types, the native ones included and <c>char</c> left out.</summary>
    public static bool IsInteger([NotNullWhen(true)] this ITypeSymbol? type) =>
        type?.SpecialType is (>= SpecialType.System_SByte and <= SpecialType.System_UInt64)
            or SpecialType.System_IntPtr or SpecialType.System_UIntPtr;

    public static bool IsFloatingPoint([NotNullWhen(true)] this ITypeSymbol? type) =>
        type?.SpecialType is SpecialType.System_Single or SpecialType.System_Double;

    /// <summary>Numbers, <c>bool</c>, <c>char</c>, strings and enums: immutable, and with no user code.</summary>
    public static bool IsSimple([NotNullWhen(true)] this ITypeSymbol? type) =>
        type?.SpecialType is >= SpecialType.System_Boolean and <= SpecialType.System_UIntPtr
        || type?.TypeKind == TypeKind.Enum;

    /// <summary>The <c>T</c> of <c>T?</c> for a value type, and any other type itself.</summary>
    public static ITypeSymbol? WithoutNullable(this ITypeSymbol? type) =>
        type is INamedTypeSymbol { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T } nullable
            ? nullable.TypeArguments[0]
            : type;

    /// <summary>Whether calling a member on a variable of this type may change the variable itself.</summary>
    public static bool MayBeMutableStruct(this ITypeSymbol? type) =>
        type is { IsReferenceType: false, IsReadOnly: false, IsTupleType: false, TypeKind: not TypeKind.Pointer }
        && !type.IsSimple()
        && type.OriginalDefinition.SpecialType != SpecialType.System_Nullable_T;

    private static bool HasSimpleName(ISymbol symbol, ReadOnlySpan<char> name) =>
        symbol.Name.Length > 0
        && name.StartsWith(symbol.Name.AsSpan())
        && name.SequenceEqual(symbol.MetadataName.AsSpan());
}
