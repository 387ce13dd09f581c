namespace Headroom.CodeFixes.Rules.Types;

/// <summary>Writes the variables and dictionaries in which a site keeps its results.</summary>
internal sealed class CacheWriter(Edit edit, SyntaxNode site)
{
    /// <summary>How much of a constant goes into the name of its field.</summary>
    public const int LongestName = 24;

    private bool Annotates => edit.Model.GetNullableContext(site.SpanStart).AnnotationsEnabled();

    public static string PartOf(string key, int index, int count) => count == 1 ? key : $"{key}.Item{index + 1}";

    public static string GetOrAdd(string dictionary, IEnumerable<string> keys, string key, string value) =>
        $"{dictionary}.GetOrAdd({Tuple([.. keys])}, {key} => {value})";

    public string KeyName() => edit.LocalName(Scopes.OfExpression(site), "key", "cacheKey");

    public string NullableType(ITypeSymbol type) => Name(type, NullableAnnotation.Annotated);

    /// <summary>The type as its method declares it, which says whether the result may be null.</summary>
    public string ResultType(ITypeSymbol type) => Name(type, type.NullableAnnotation);

    public string OnFirstUse(string variable, string value) => edit.Builder.Context.Supports(Capability.CSharp8, site)
        ? $"{variable} ??= {value}"
        : $"{variable} ?? ({variable} = {value})";

    /// <param name="contents">Sites that give the same text share the dictionary.</param>
    public string AddDictionary(
        CachedValueHome place, IEnumerable<ITypeSymbol> keys, string result, string contents, string name)
    {
        string key = Tuple([.. keys.Select(part => Name(part, NullableAnnotation.NotAnnotated))]);
        string type = $"{edit.Type("System.Collections.Concurrent.ConcurrentDictionary`2", site)}<{key}, {result}>";
        string creation = edit.Builder.Context.Supports(Capability.CSharp9, site) ? "new()" : $"new {type}()";
        return edit.AddCache(place, type, creation, contents, [name]);
    }

    private static string Tuple(string[] parts) => parts.Length == 1 ? parts[0] : $"({string.Join(", ", parts)})";

    private string Name(ITypeSymbol type, NullableAnnotation annotation)
    {
        if (type.IsValueType)
        {
            return edit.Type(type, site);
        }

        // A reflection type is imported if it has to be, as the old code may never have named it.
        bool isPlainName = type is INamedTypeSymbol { IsGenericType: false, SpecialType: SpecialType.None };
        string name = isPlainName && type.IsFramework()
            ? edit.Type($"{type.ContainingNamespace}.{type.Name}", site)
            : edit.Type(type.WithNullableAnnotation(NullableAnnotation.NotAnnotated), site);
        return Annotates ? name + (annotation == NullableAnnotation.Annotated ? "?" : "") : name.Replace("?[]", "[]");
    }
}
