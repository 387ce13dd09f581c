namespace Headroom.Analyzers.Rules.Types;

/// <summary>What a static dictionary can be keyed by, and where it can stand.</summary>
internal static class CacheKeys
{
    /// <summary>More keys than this make a tuple nest, and a hit unlikely.</summary>
    private const int MostKeys = 4;

    /// <summary>Whether equal values of the type can stand for each other. 1.0m and 1.00m cannot.</summary>
    public static bool IsKey(ITypeSymbol? type) =>
        ReflectionCalls.IsMetadata(type)
        || type?.TypeKind == TypeKind.Delegate
        || (type.IsSimple() && !type.IsFloatingPoint() && type.SpecialType != SpecialType.System_Decimal);

    /// <summary>Null if the cache cannot be written, or the site fills a cache or runs once anyway.</summary>
    public static CachedValueHome? HomeFor(
        IOperation site, List<ITypeSymbol> keys, ITypeSymbol result, RuleContext context)
    {
        if (keys.Count > MostKeys || (keys.Count > 1 && !context.Supports(Capability.Tuples, site.Syntax)))
        {
            return null;
        }

        if (keys.Append(result).Any(NeedsItsMethod) || !CallResults.MayRunOften(site))
        {
            return null;
        }

        return CachedValueHome.For(site, parts: [], context);
    }

    /// <summary>Whether a type can be named only inside a generic method.</summary>
    public static bool NeedsItsMethod(ITypeSymbol type) =>
        type.HasAnonymousType()
        || type.WithComponents().Any(part => part is ITypeParameterSymbol { DeclaringMethod: not null });
}
