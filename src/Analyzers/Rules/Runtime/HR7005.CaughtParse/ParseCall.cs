namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>The argument that <c>TryParse</c> needs and <c>Parse</c> did without.</summary>
internal enum MissingArgument
{
    None,

    Provider,

    DateStyle,
}

/// <summary>A call of one of the framework's parsers that has a twin which does not throw.</summary>
/// <param name="Whole">What gives the parsed value: the call, or the cast around <c>Enum.Parse(type, text)</c>.</param>
/// <param name="Arguments">The arguments that are written, from the text on.</param>
internal sealed record ParseCall(IOperation Whole, IInvocationOperation Call, List<IArgumentOperation> Arguments)
{
    private const string Provider = "System.IFormatProvider";

    private static readonly string[] OtherThanNumbers =
    [
        "System.Boolean", "System.DateTime", "System.DateTimeOffset", "System.Guid", "System.TimeSpan",
        "System.Version",
    ];

    public ITypeSymbol Type => Whole.Type!;

    public IOperation Text => Arguments[0].Value;

    /// <summary>Whether this is <c>Convert.ToInt32</c> or one of its kin, which give zero for null.</summary>
    public bool IsConvert => Call.TargetMethod.ContainingType.Is("System.Convert");

    public bool IsNumber => Type.SpecialType is >= SpecialType.System_SByte and <= SpecialType.System_Double;

    public bool IsDate => Type.Is("System.DateTime") || Type.Is("System.DateTimeOffset");

    public IOperation? Culture => Arguments.Find(argument => argument.Parameter!.Type.Is(Provider))?.Value;

    public IOperation? Style => Arguments.Find(argument => argument.Parameter!.Type.TypeKind == TypeKind.Enum)?.Value;

    public MissingArgument Missing => (Culture, Style) switch
    {
        (null, not null) => MissingArgument.Provider,
        (not null, null) when IsDate => MissingArgument.DateStyle,
        _ => MissingArgument.None,
    };

    public static bool HasParserName(IOperation operation) => operation is IInvocationOperation call
        && (call.TargetMethod.Name is "Parse" or "ParseExact" || call.TargetMethod.ContainingType.Name == "Convert");

    public static ParseCall? Of(IInvocationOperation call, RuleContext context)
    {
        if (!call.TargetMethod.IsFramework() || PlainCall.Of(call) is null)
        {
            return null;
        }

        var written = call.Arguments.Where(argument => argument.ArgumentKind == ArgumentKind.Explicit).ToList();
        if (call.TargetMethod.Is("System.Enum", "Parse"))
        {
            return OfEnum(call, written);
        }

        var parse = new ParseCall(call, call, written);
        if (written.Count == 0 || !IsText(written[0].Parameter!.Type) || !parse.HasTwin())
        {
            return null;
        }

        // A number's twin with a provider and no style came with .NET 7.
        bool cameLater = parse is { IsNumber: true, Culture: not null, Style: null };
        return !cameLater || context.Supports(Capability.LaterTextSpans, call.Syntax) ? parse : null;
    }

    private static ParseCall? OfEnum(IInvocationOperation call, List<IArgumentOperation> written)
    {
        if (call.Type!.TypeKind == TypeKind.Enum)
        {
            return new(call, call, written);
        }

        return call.Parent is IConversionOperation { Type.TypeKind: TypeKind.Enum } cast
            && written[0].Value is ITypeOfOperation named
            && named.TypeOperand.IsSameAs(cast.Type)
            ? new(cast, call, [.. written.Skip(1)])
            : null;
    }

    private static bool IsText(ITypeSymbol type) => type.IsString() || SpanPlaces.IsReadOnlyChars(type);

    private bool HasTwin()
    {
        // The second argument of Convert may be a base.
        if (IsConvert)
        {
            return IsNumber && Arguments.Count == (Culture is null ? 1 : 2);
        }

        bool isParser = Call.TargetMethod.Name == "Parse" ? IsNumber || OtherThanNumbers.Any(Type.Is) : IsDate;
        return isParser && Call.TargetMethod.ContainingType.IsSameAs(Type);
    }
}
