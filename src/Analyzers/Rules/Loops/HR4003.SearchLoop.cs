namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A loop that looks for an element with one of a few values, or in a range of values.</summary>
/// <param name="UsesSpan">Whether the method is a span's. Those of arrays and strings count from index 0.</param>
internal sealed record SearchLoop(
    Scan Scan, CallGuard Guard, string Method, ElementRange Range, ValueSet Values, bool UsesSpan)
    : CallFinding(Scan.Loop, Guard, Method, Scan.Payoff)
{
    /// <summary>The most values that an overload takes one by one. More characters go in a string.</summary>
    public const int MostArguments = 3;

    public bool ReturnsIndex => !Method.StartsWith("Contains", StringComparison.Ordinal);

    /// <summary>What the method returns for the lowest element of the range.</summary>
    public AffineExpression Origin => UsesSpan ? 0 : Range.Low;

    /// <inheritdoc cref="MissResult"/>
    public IOperation? Miss => MissResult.Of(Scan, iterations => Origin + Mirror(iterations));

    protected override IEnumerable<string> SpanExtensions => UsesSpan ? [.. AsSpan(Range), Method] : [];

    /// <summary>Turns a number of iterations into an offset in the range, and back.</summary>
    public AffineExpression Mirror(AffineExpression distance) =>
        Range.Stride > 0 ? distance : Range.Count - 1 - distance;
}

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class SearchLoopAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Loop)
{
    public static readonly RuleMetadata Metadata = new("HR4003", "Replace a search loop with a vectorised search")
    {
        Message = "Use {0}, which tests many elements at once",
        Description = "A loop tests one element in each iteration. The runtime's searches test a whole vector of them.",
    };

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (Scan.Of(operation) is not { Loop: var loop } scan || loop.Iteration.Exit is { IsOrdering: true })
        {
            return null;
        }

        if (ValueSetReader.Read(loop, scan.Hits) is not var (range, values) || !IsVectorised(values, range.ElementType))
        {
            return null;
        }

        // A span's searches need IEquatable<T>, which an enum lacks.
        bool isEnum = range.ElementType.TypeKind == TypeKind.Enum;
        bool isBackwards = scan.NeedsPosition && range.Stride < 0;
        bool usesSpan = NeedsSpan(scan, range, values) || (range.IsString && isBackwards && Supports(Capability.Spans));
        if (usesSpan && (isEnum || !Supports(CapabilityFor(values))))
        {
            return null;
        }

        var work = new LoopWork(loop, [range])
        {
            Values = values.Sources,
            Needs = OrderOfEnds(values),
            FlagTest = scan.FlagTest,
            RejectsEmptyPart = isBackwards && !usesSpan,
        };
        if (CallGuard.For(work, context) is not { } guard)
        {
            return null;
        }

        string suffix = SuffixFor(values);
        var contains = suffix == "" ? Capability.ContainsValue : Capability.ContainsAnyValue;
        bool canAskContains = !scan.NeedsPosition && !isEnum && Supports(contains);
        if (canAskContains && (usesSpan || NeedsNoRange(range, guard.ExtentOf(range))))
        {
            return new SearchLoop(scan, guard, "Contains" + suffix, range, values, usesSpan || range.IsArray);
        }

        return new SearchLoop(scan, guard, (isBackwards ? "LastIndexOf" : "IndexOf") + suffix, range, values, usesSpan);

        bool Supports(Capability capability) => context.Supports(capability, operation.Syntax);
    }

    /// <summary>The runtime looks for several values at once only among elements of one or two bytes.</summary>
    private static bool IsVectorised(ValueSet values, ITypeSymbol type)
    {
        if (values.IsRange || values.IsOneValue)
        {
            return true;
        }

        if (values.Needles.Length <= SearchLoop.MostArguments)
        {
            return type.BitwiseSize() <= 2;
        }

        // They go in a string literal, where a constant would lose its name.
        return type.SpecialType == SpecialType.System_Char
            && values.Needles.All(needle => needle is { Number: not null, HasName: false });
    }

    /// <summary>Whether <c>Array.IndexOf</c> or <c>string.IndexOf</c> will not do.</summary>
    private static bool NeedsSpan(Scan scan, ElementRange range, ValueSet values)
    {
        // An index into the buffer has the start taken off again, which the variable that is set first would overwrite.
        bool losesStart = scan.Loop.LiveVariables.Reverse().Skip(1).Any(cursor => range.Low.Mentions(cursor.Self));
        return range.IsSpan || SuffixFor(values) != "" || losesStart;
    }

    private static bool NeedsNoRange(ElementRange range, Extent extent) =>
        extent.IsWhole && (range.IsString || !extent.MayBeNull);

    private static string SuffixFor(ValueSet values) => values switch
    {
        { IsRange: true, IsExcluded: true } => "AnyExceptInRange",
        { IsRange: true } => "AnyInRange",
        { IsExcluded: true } => "AnyExcept",
        { IsOneValue: false } => "Any",
        _ => "",
    };

    private static Capability CapabilityFor(ValueSet values) => values switch
    {
        { IsRange: true } => Capability.SearchInRange,
        { IsExcluded: true } => Capability.SearchExcept,
        _ => Capability.Spans,
    };

    /// <summary>A range whose ends are the wrong way is empty to the loop, but wraps around in the runtime.</summary>
    private static Precondition[] OrderOfEnds(ValueSet values) =>
        values is { IsRange: true, Sources: { Length: 2 } ends } && values.Needles.Any(end => end.Number is null)
            ? [new InOrder(ends[0], ends[1])]
            : [];
}
