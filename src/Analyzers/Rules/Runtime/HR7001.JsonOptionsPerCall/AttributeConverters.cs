namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>
/// The serialiser makes each converter that a <c>[JsonConverter]</c> names once for each set of metadata. Options with
/// metadata of their own thus start every call with new converters, and cached options would not.
/// </summary>
internal static class AttributeConverters
{
    private const string ConverterAttribute = "System.Text.Json.Serialization.JsonConverterAttribute";

    /// <param name="calls">The calls of the serialiser that get the options.</param>
    public static string? ReviewReason(
        JsonOptionsPerCall options, IEnumerable<IInvocationOperation> calls, RuleContext context)
    {
        var site = options.Creation.Syntax;
        var types = calls.SelectMany(call => SerializedTypes.Of(call, context)).ToList();
        var attributes = types.OfType<ITypeSymbol>().SelectMany(ConverterAttributesIn).ToList();
        var converters = attributes.Select(attribute => SerializedTypes.TypeNamedBy(attribute)?.OriginalDefinition)
            .OfType<INamedTypeSymbol>()
            .Where(converter => !converter.IsFramework())
            .ToList();
        if (converters.Find(converter => !CustomConverters.IsStateless(converter, site, context)) is { } stateful)
        {
            return $"the converter '{stateful.Name}' may have state, which would last from one call to the next";
        }

        // An attribute of the user's own may make any converter, and a converter may go on to any type.
        bool mayBeMore = types.Contains(null)
            || attributes.Exists(attribute => !attribute.AttributeClass!.IsFramework())
            || converters.Concat(NewObjectsIn(options)).Any(CustomConverters.UsesOptions);
        return mayBeMore && !SharesMetadataAlready(options, context)
            ? "a serialised type may name a converter with state, which would last from one call to the next"
            : null;
    }

    private static IEnumerable<AttributeData> ConverterAttributesIn(ITypeSymbol type) =>
        SerializedTypes.MembersOf(type).Prepend(type)
            .SelectMany(symbol => symbol.GetAttributes())
            .Where(attribute => attribute.AttributeClass?.WithBaseTypes().Any(IsConverterAttribute) == true);

    private static bool IsConverterAttribute(ITypeSymbol type) => type.Is(ConverterAttribute);

    /// <summary>Equal options share their metadata. They are equal unless they hold a new object.</summary>
    private static bool SharesMetadataAlready(JsonOptionsPerCall options, RuleContext context) =>
        context.Supports(Capability.SharedJsonMetadata, options.Creation.Syntax) && !NewObjectsIn(options).Any();

    private static IEnumerable<INamedTypeSymbol> NewObjectsIn(JsonOptionsPerCall options) =>
        options.Values.SelectMany(value => value.DescendantsAndSelf())
            .Where(part => part is IObjectCreationOperation or IInvocationOperation)
            .Select(part => part.Type)
            .OfType<INamedTypeSymbol>();
}
