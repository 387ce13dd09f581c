namespace Headroom.Analyzers.Rules.Collections;

/// <summary>What the set is if the list is null.</summary>
internal enum SetOfNull
{
    /// <summary>The list is taken not to be null.</summary>
    NotNeeded,

    /// <summary>Null too, so that the first search throws as it did.</summary>
    Null,

    /// <summary>Empty, as the span of a null array is.</summary>
    Empty,
}

/// <summary>The searches of one list or array in a loop or a query that does not change it.</summary>
/// <param name="Anchor">The statement or expression body before which the set is made.</param>
internal sealed record LinearSearch(List<ContainsCall> Searches, SyntaxNode Anchor, SetOfNull OfNull)
    : Finding(Searches[0].Code.Member.Name.GetLocation(), Searches[0].Collection.Quote())
{
    /// <summary>A list that is written out with no more items than this is searched sooner than a set.</summary>
    private const int FewItems = 16;

    public static LinearSearch? Match(ContainsCall search, RuleContext context)
    {
        var list = search.Collection;
        if (Query.KindOf(list.Type) is not (SourceKind.List or SourceKind.Array) || !RepeatedCalls.Around(list).Any())
        {
            return null;
        }

        if (!SpanPlaces.IsRepeatable(list) || Hashing.IsMissing(search.ItemType) || search.ItemType.HasAnonymousType())
        {
            return null;
        }

        var regions = SearchRegion.Around(search, context).ToList();
        if ((regions.FindLast(region => region.Change is null) ?? regions.FirstOrDefault()) is not { } chosen)
        {
            return null;
        }

        var searches = chosen.Repeater.Descendants().Select(ContainsCall.Of).OfType<ContainsCall>()
            .Where(other => Expressions.AreSame(other.Collection, list) && chosen.Holds(other))
            .ToList();
        if (searches[0].Call != search.Call || IsShort(list, context))
        {
            return null;
        }

        var ofNull = Nullness.IsNotNull(list, chosen.Start) ? SetOfNull.NotNeeded : GuardFor(searches, chosen, context);
        return new(searches, chosen.Anchor, ofNull ?? SetOfNull.NotNeeded)
        {
            Payoff = Payoff.CanLose,
            BreakEven = $"{(search.ItemType.IsValueType ? "1,000" : "30")} items and as many searches",
            DependsOn = ofNull is SetOfNull.Null or SetOfNull.Empty ? BuildSettings.Nullable : BuildSettings.None,
            ReviewReason = Obstacle(search, chosen, context)
                ?? (ofNull is null ? $"{list.Quote()} may be null" : null),
        };
    }

    private static string? Obstacle(ContainsCall search, SearchRegion region, RuleContext context)
    {
        if (region.Change is { } step)
        {
            return $"{step.Quote()} may change {search.Collection.Quote()}";
        }

        if (!Failures.IsSafeAt(search.Collection, region.Start))
        {
            return $"{search.Collection.Quote()} may throw, and would do so earlier";
        }

        return Hashing.IsStable(search.ItemType, context)
            ? null
            : $"a set also relies on the hash codes of '{search.ItemType.Name}'";
    }

    /// <summary>Null if no set acts as a null list did.</summary>
    private static SetOfNull? GuardFor(List<ContainsCall> searches, SearchRegion region, RuleContext context)
    {
        var (first, place) = (searches[0], region.Anchor);

        // After a test for null, the compiler warns about any other use of the list.
        if (first.Call.SemanticModel!.GetNullableContext(place.SpanStart).WarningsEnabled()
            && first.Call.Root().Has(use => use.Syntax.SpanStart >= place.SpanStart && IsOtherUse(use)))
        {
            return null;
        }

        if (searches.TrueForAll(search => search.Call.Instance is not null))
        {
            return SetOfNull.Null;
        }

        // LINQ throws another exception for a null array.
        return searches.TrueForAll(search => search.IsOfSpan) && context.Supports(Capability.ArraysAsSpans, place)
            ? SetOfNull.Empty
            : null;

        bool IsOtherUse(IOperation use) =>
            Expressions.AreSame(use, first.Collection) && !searches.Exists(search => search.Collection == use);
    }

    private static bool IsShort(IOperation list, RuleContext context)
    {
        var value = list is IFieldReferenceOperation { Field: var field }
            ? Fields.OnlyValue(field)
            : FixedValues.InitializerOf(list)?.Syntax;
        if (WrittenItems.Of(value) is not { Count: > 0 and <= FewItems })
        {
            return false;
        }

        // The uses of a field are not followed: one that starts with a few items is most likely a table.
        return list.Type is IArrayTypeSymbol
            || FixedValues.InitializerOf(list) is not { } made
            || Lifetime.Of(made, context).IsOnlyRead;
    }
}
