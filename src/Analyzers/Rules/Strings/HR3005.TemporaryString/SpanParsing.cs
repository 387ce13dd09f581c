namespace Headroom.Analyzers.Rules.Strings;

/// <summary>The framework's parsers that treat a span as they do a string that is not null.</summary>
internal static class SpanParsing
{
    private static readonly string[] OtherThanNumbers =
    [
        "System.Boolean", "System.DateTime", "System.DateTimeOffset", "System.Enum", "System.Guid", "System.TimeSpan",
        "System.Version",
    ];

    /// <summary>Whether the same call of <c>Parse</c> or <c>TryParse</c> takes a span in every target.</summary>
    public static bool HasOverload(IMethodSymbol parse, SyntaxNode site, RuleContext context)
    {
        var type = parse.ContainingType;
        bool isNumber = type.SpecialType is >= SpecialType.System_SByte and <= SpecialType.System_Double;
        if (parse.Name is not ("Parse" or "TryParse") || !(isNumber || OtherThanNumbers.Any(type.Is)))
        {
            return false;
        }

        if (CameLater(parse) && !context.Supports(Capability.LaterTextSpans, site))
        {
            return false;
        }

        return type.GetMembers(parse.Name).OfType<IMethodSymbol>()
            .Any(other => IsSpanOverload(other, parse.OriginalDefinition));
    }

    /// <summary>Whether this is <c>Convert.ToInt32</c> or one of its kin, which call <c>Parse</c>.</summary>
    public static bool IsParseInDisguise(IMethodSymbol method) =>
        method.ContainingType.Is("System.Convert")
        && method.Name is "ToInt16" or "ToInt32" or "ToInt64" or "ToByte" or "ToDouble" or "ToSingle" or "ToDecimal";

    /// <summary>The span overloads of enums, and those with a provider but no style, came with .NET 6 and 7.</summary>
    private static bool CameLater(IMethodSymbol parse) =>
        parse.ContainingType.Is("System.Enum")
        || (Takes(parse, "System.IFormatProvider") && !TakesStyle(parse));

    private static bool TakesStyle(IMethodSymbol parse) =>
        Takes(parse, "System.Globalization.NumberStyles") || Takes(parse, "System.Globalization.DateTimeStyles");

    private static bool Takes(IMethodSymbol method, string type) =>
        method.Parameters.Any(parameter => parameter.Type.Is(type));

    private static bool IsSpanOverload(IMethodSymbol other, IMethodSymbol parse)
    {
        int count = parse.Parameters.Length;
        if (other.Arity != parse.Arity || other.Parameters.Length < count)
        {
            return false;
        }

        // Types are compared by name, since each overload has a TEnum of its own.
        return SpanPlaces.IsReadOnlyChars(other.Parameters[0].Type)
            && other.Parameters.Skip(1).All(parameter => parameter.Ordinal < count
                ? parameter.Type.Name == parse.Parameters[parameter.Ordinal].Type.Name
                : parameter.IsOptional);
    }
}
