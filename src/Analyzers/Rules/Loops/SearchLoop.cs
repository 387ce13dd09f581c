namespace Headroom.Analyzers.Rules.Loops;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class SearchLoopAnalyzer() : OperationAnalyzer(Catalog.SearchLoop, OperationKind.Loop)
{
    protected override Finding? Match(IOperation operation, RuleContext context) => LoopClassifier.Classify(operation, context) as SearchLoop;
}

/// <summary>Whose method a search calls.</summary>
internal enum Searcher
{
    Span,

    /// <summary><c>Array</c> or <c>string</c>, which count from the start of the buffer.</summary>
    Buffer,
}

/// <summary>A loop that looks for an element with one of a few values, or in a range.</summary>
/// <param name="Method">Either <c>Contains</c> and its kin, or a method that returns an index.</param>
internal sealed record SearchLoop(Scan Scan, CallGuard Guard, Stretch Stretch, ValueSet Values, Searcher Searcher, string Method)
    : Finding(Scan.Sweep.Loop.Location, $"Use {Method}, which tests many elements at once")
{
    /// <summary>The most values that an overload takes one by one. More characters go in a string.</summary>
    public const int MostArguments = 3;

    /// <summary>The scan with the statements beside it that the call makes needless.</summary>
    public Scan Whole => Scan.WithNeighbours((Stretch, Searcher == Searcher.Buffer ? Stretch.Low : 0));

    public bool ReturnsIndex => !Method.StartsWith("Contains", StringComparison.Ordinal);

    public static SearchLoop? Match(Scan scan, RuleContext context)
    {
        var (sweep, reader) = (scan.Sweep, new ValueSetReader(scan.Sweep));
        if (sweep.Shape.Stop is { IsOrdering: true } || reader.ReadAny(scan.Hits) is not { } values || reader.Stretch is not { } stretch || !IsVectorised(values, stretch.ElementType))
        {
            return null;
        }

        // To look at every element for the sake of a flag is how a check is made to take constant time.
        if (scan.KeepsGoing && !scan.NeedsPosition && (values.IsExcluded || values.IsRange) && stretch.ElementType.SpecialType == SpecialType.System_Byte)
        {
            return null;
        }

        bool Has(Capability capability) => context.Supports(capability, sweep.Loop.Syntax);
        bool isLast = scan.NeedsPosition && (stretch.Stride < 0) != scan.KeepsGoing;
        string suffix = values.IsRange ? values.IsExcluded ? "AnyExceptInRange" : "AnyInRange" : values.IsExcluded ? "AnyExcept" : values.IsOneValue ? "" : "Any";
        bool isEnum = stretch.ElementType.TypeKind == TypeKind.Enum;

        // Cursors take their new values in turn, so only the last may be needed to turn an index into a number of rounds.
        bool needsOffset = sweep.Cursors.Where(cursor => cursor.IsLive).Reverse().Skip(1).Any(cursor => stretch.Low.Mentions(cursor.Self));
        var searcher = suffix == "" && !needsOffset && (stretch.IsArray || (stretch.IsString && !(isLast && Has(Capability.Spans)))) ? Searcher.Buffer : Searcher.Span;
        if (searcher == Searcher.Span && (isEnum || !Has(values.IsRange ? Capability.SearchInRange : values.IsExcluded ? Capability.SearchExcept : Capability.Spans)))
        {
            return null;
        }

        // An empty string answers LastIndexOf with -1 whatever the range, so that needs both ends tested.
        var failure = searcher == Searcher.Span ? Failure.Plain : !isLast ? Failure.RejectsNull
            : Failure.RejectsEmptyPart | (stretch.IsString ? Failure.AfterWrite : Failure.RejectsNull);
        var guard = scan.Guard([stretch], [.. values.Sources], failure, Needs(values), context);
        bool contains = !scan.NeedsPosition && Has(suffix == "" ? Capability.ContainsValue : Capability.ContainsAnyValue) && !isEnum
            && (searcher == Searcher.Span || (guard.ExtentOf(stretch) is { IsWhole: true } extent && (stretch.IsString || !extent.MayBeNull)));
        searcher = contains && stretch.IsArray ? Searcher.Span : searcher;
        string method = (contains ? "Contains" : isLast ? "LastIndexOf" : "IndexOf") + suffix;
        return new(scan, guard, stretch, values, searcher, method) { Doubt = guard.Doubt };
    }

    /// <summary>The runtime looks for several values at once only among elements of one or two bytes.</summary>
    private static bool IsVectorised(ValueSet values, ITypeSymbol type) =>
        values.IsRange || values.IsOneValue
        || (values.Needles.Length <= MostArguments ? type.BitwiseSize() <= 2 : type.SpecialType == SpecialType.System_Char && values.Needles.All(needle => needle.Number is not null));

    /// <summary>A range whose ends are the wrong way round is empty to the loop, but wraps around in the runtime's search.</summary>
    private static Precondition[] Needs(ValueSet values) =>
        values.IsRange && values.Needles.All(needle => needle.Source is not null) && values.Needles.Any(needle => needle.Number is null)
            ? [new InOrder(values.Needles[0].Source!, values.Needles[1].Source!)]
            : [];
}
