using System.Globalization;

namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>Compares what a parser throws with what its twin turns into <c>false</c>.</summary>
internal static class ParseFailures
{
    private const string Format = "System.FormatException";
    private const string Overflow = "System.OverflowException";
    private const string Argument = "System.ArgumentException";

    /// <summary>The date formats that are a single letter. Any other letter is an error.</summary>
    private const string StandardFormats = "dDfFgGmMoOrRsTtuUyY";

    private const DateTimeStyles Assumptions = DateTimeStyles.AssumeLocal | DateTimeStyles.AssumeUniversal;

    /// <summary>The exceptions that the call throws for a bad text.</summary>
    public static IEnumerable<string> Of(ParseCall parse, RuleContext context)
    {
        bool takesNull = parse.IsConvert || Nullness.IsNotNull(parse.Text);
        return OfType(parse, context).Concat(takesNull ? [] : ["System.ArgumentNullException"]);
    }

    /// <summary>An argument for which the twin may throw too, or null.</summary>
    public static IOperation? DoubtfulArgument(ParseCall parse)
    {
        if (parse.Culture is { } culture && !Cultures.IsInvariant(culture) && !Cultures.IsCurrent(culture))
        {
            return culture;
        }

        if (parse.Style is { } style && !(style.ConstantValue.Value is int flags && IsValidStyle(flags, parse)))
        {
            return style;
        }

        var format = parse.Call.TargetMethod.Name == "ParseExact" ? parse.Arguments[1].Value : null;
        return format is null || IsValidFormat(format.ConstantValue.Value as string) ? null : format;
    }

    private static string[] OfType(ParseCall parse, RuleContext context) => parse.Type switch
    {
        { TypeKind: TypeKind.Enum } => [Argument, Overflow],
        { SpecialType: SpecialType.System_Boolean or SpecialType.System_DateTime } => [Format],
        { Name: nameof(Guid) } => [Format],
        { Name: nameof(Version) or nameof(DateTimeOffset) } => [Format, Overflow, Argument],

        // Older targets throw where newer ones give infinity.
        var type when type.IsFloatingPoint() && context.Supports(Capability.LaterTextSpans, parse.Call.Syntax) =>
            [Format],
        _ => [Format, Overflow],
    };

    private static bool IsValidStyle(int flags, ParseCall parse)
    {
        if (parse.IsDate)
        {
            return IsValidDateStyle((DateTimeStyles)flags);
        }

        var style = (NumberStyles)flags;
        return (style & ~NumberStyles.Any) == 0 || (parse.Type.IsInteger() && (style & ~NumberStyles.HexNumber) == 0);
    }

    private static bool IsValidDateStyle(DateTimeStyles style) =>
        (style & ~DateTimeStyles.AllowWhiteSpaces) is var rest
        && (rest == DateTimeStyles.RoundtripKind
            || ((rest & ~(Assumptions | DateTimeStyles.AdjustToUniversal)) == 0 && !rest.HasFlag(Assumptions)));

    /// <summary>A quote or an escape may be left open.</summary>
    private static bool IsValidFormat(string? format) => format?.Length switch
    {
        null or 0 => false,
        1 => StandardFormats.Contains(format),
        _ => format.IndexOfAny(['\\', '%', '"']) < 0 && format.Count(character => character == '\'') % 2 == 0,
    };
}
