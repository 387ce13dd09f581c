namespace Headroom.Analyzers.Syntax;

/// <summary>The types that a type derives from or is made of.</summary>
internal static class TypeParts
{
    /// <summary>The type and its base classes, nearest first.</summary>
    public static IEnumerable<ITypeSymbol> WithBaseTypes(this ITypeSymbol type)
    {
        for (var level = type; level is not null; level = level.BaseType)
        {
            yield return level;
        }
    }

    /// <summary>The element type of an array, or the type arguments of a generic type.</summary>
    public static IEnumerable<ITypeSymbol> Components(this ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol array => [array.ElementType],
        INamedTypeSymbol named => named.WithContainingTypes().SelectMany(level => level.TypeArguments),
        _ => [],
    };

    /// <summary>The type, its <see cref="Components"/>, theirs, and so on.</summary>
    public static IEnumerable<ITypeSymbol> WithComponents(this ITypeSymbol type)
    {
        var seen = new HashSet<ITypeSymbol>(SymbolEqualityComparer.Default) { type };
        for (var pending = new Stack<ITypeSymbol>([type]); pending.Count > 0;)
        {
            var part = pending.Pop();
            yield return part;
            foreach (var component in part.Components().Where(seen.Add))
            {
                pending.Push(component);
            }
        }
    }

    /// <summary>The type and those that it is nested in, innermost first.</summary>
    public static IEnumerable<INamedTypeSymbol> WithContainingTypes(this INamedTypeSymbol type)
    {
        for (var level = type; level is not null; level = level.ContainingType)
        {
            yield return level;
        }
    }

    /// <summary>Whether the type holds one that the source cannot name.</summary>
    public static bool HasAnonymousType(this ITypeSymbol type) =>
        type.WithComponents().Any(part => part.IsAnonymousType);
}
