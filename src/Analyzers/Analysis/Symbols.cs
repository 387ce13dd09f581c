using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Recognises symbols by name, which costs nothing in a project that never uses them.</summary>
internal static class Symbols
{
    /// <summary>Whether this is the framework's type of that metadata name, such as <c>System.Span`1</c>, with any type arguments.</summary>
    [MethodImpl(Operations.Hot)]
    public static bool Is([NotNullWhen(true)] this ITypeSymbol? type, string fullName) =>
        type?.Kind == SymbolKind.NamedType && HasFullName(type, fullName) && type.IsFramework();

    /// <summary>Whether this is the member <paramref name="name"/> of the framework's type <paramref name="typeName"/>.</summary>
    [MethodImpl(Operations.Hot)]
    public static bool Is([NotNullWhen(true)] this ISymbol? member, string typeName, string name) =>
        member?.Name == name && member.ContainingType.Is(typeName);

    [MethodImpl(Operations.Hot)]
    public static bool IsSameAs(this ISymbol? symbol, ISymbol? other) => ReferenceEquals(symbol, other) || SymbolEqualityComparer.Default.Equals(symbol, other);

    public static bool Include(this ImmutableArray<ILocalSymbol> locals, ISymbol? symbol) => symbol is ILocalSymbol local && locals.IndexOf(local, 0, SymbolEqualityComparer.Default) >= 0;

    /// <summary>Whether the symbol comes from .NET itself, and not from a look-alike in the user's code.</summary>
    [MethodImpl(Operations.Hot)]
    public static bool IsFramework(this ISymbol symbol) =>
        symbol.ContainingAssembly?.Name is { } name
        && (name is "mscorlib" or "netstandard" or "System" || name.StartsWith("System.", StringComparison.Ordinal));

    public static bool IsInNamespace(this ITypeSymbol type, string fullName) => type.ContainingNamespace is { } home && HasFullName(home, fullName);

    public static bool HasAttribute(this ISymbol symbol, string fullName) =>
        symbol.GetAttributes().Any(attribute => attribute.AttributeClass is { } type && HasFullName(type, fullName));

    public static bool IsSpan([NotNullWhen(true)] this ITypeSymbol? type) =>
        type is { IsRefLikeType: true } && (type.Is("System.Span`1") || type.Is("System.ReadOnlySpan`1"));

    public static bool IsString([NotNullWhen(true)] this ITypeSymbol? type) => type?.SpecialType == SpecialType.System_String;

    /// <summary>The built-in integer types, the native ones included and <c>char</c> left out.</summary>
    public static bool IsInteger([NotNullWhen(true)] this ITypeSymbol? type) =>
        type?.SpecialType is (>= SpecialType.System_SByte and <= SpecialType.System_UInt64) or SpecialType.System_IntPtr or SpecialType.System_UIntPtr;

    public static bool IsFloatingPoint([NotNullWhen(true)] this ITypeSymbol? type) => type?.SpecialType is SpecialType.System_Single or SpecialType.System_Double;

    /// <summary>Numbers, <c>bool</c>, <c>char</c>, strings and enums: immutable, and with no user code behind any of their members.</summary>
    public static bool IsSimple([NotNullWhen(true)] this ITypeSymbol? type) =>
        type?.SpecialType is >= SpecialType.System_Boolean and <= SpecialType.System_UIntPtr || type?.TypeKind == TypeKind.Enum;

    /// <summary>The <c>T</c> of <c>T?</c> for a value type, and any other type itself.</summary>
    public static ITypeSymbol? WithoutNullable(this ITypeSymbol? type) =>
        type is INamedTypeSymbol { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T } nullable ? nullable.TypeArguments[0] : type;

    /// <summary>Whether calling a member on a variable of this type may change the variable itself.</summary>
    public static bool MayBeMutableStruct(this ITypeSymbol? type) =>
        type is { IsReferenceType: false, IsReadOnly: false, TypeKind: not TypeKind.Pointer } && !type.IsSimple()
        && type.OriginalDefinition.SpecialType != SpecialType.System_Nullable_T && !type.IsTupleType;

    [MethodImpl(Operations.Hot)]
    private static bool HasFullName(ISymbol symbol, string fullName)
    {
        // The arity is compared on its own, since MetadataName makes a new string for a generic type.
        for (int end = fullName.Length; symbol?.Name is { Length: > 0 } name; symbol = symbol.ContainingSymbol)
        {
            if (symbol.Kind == SymbolKind.NamedType && ((INamedTypeSymbol)symbol).Arity is > 0 and var arity)
            {
                end -= 2;
                if (end < 0 || fullName[end] != '`' || fullName[end + 1] != '0' + arity)
                {
                    return false;
                }
            }

            int start = end - name.Length;
            if (start < 0 || (start > 0 && fullName[start - 1] is not ('.' or '+')) || string.CompareOrdinal(fullName, start, name, 0, name.Length) != 0)
            {
                return false;
            }

            if (start == 0)
            {
                return symbol.ContainingSymbol is INamespaceSymbol { IsGlobalNamespace: true };
            }

            end = start - 1;
        }

        return false;
    }
}
