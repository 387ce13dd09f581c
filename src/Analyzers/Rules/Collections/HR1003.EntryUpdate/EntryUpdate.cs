namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A lookup after which the entry is sure to be set, so that one reference to it can serve both.</summary>
internal abstract record EntryUpdate(Lookup Lookup) : Finding(Lookup.Call.Syntax.GetLocation())
{
    /// <summary>Whether the fix tests the dictionary first, so that a null one throws what it threw before.</summary>
    public bool ChecksForNull { get; private init; }

    public static EntryUpdate? Match(IInvocationOperation call, RuleContext context)
    {
        if (Lookup.Of(call) is not { } lookup || !context.Supports(Capability.EntryReferences, call.Syntax))
        {
            return null;
        }

        // HR1002 makes that a plain store.
        if (Upserts.StoreOf(call, lookup.Entry) is not null)
        {
            return null;
        }

        var found = (EntryUpdate?)Tally.Match(lookup) ?? EntryReference.Match(lookup, context);
        var operands = new EntryWatch(lookup.Entry).OfOperands;
        if (found is null || operands.IsStale)
        {
            return null;
        }

        found = found with { ReviewReason = operands.ReviewReason ?? found.ReviewReason };
        if (found.IsProven && NullWarning(lookup, context) is { } warning)
        {
            return found with { ReviewReason = warning, HasRewrite = false };
        }

        if (!found.IsProven || !MayThrowDifferently(lookup))
        {
            return found;
        }

        // The check is a statement of its own, and runs before the key is evaluated.
        return lookup.Statement.Syntax is StatementSyntax && !Effects.Of(lookup.Entry.Key).MayThrow
            ? found with { ChecksForNull = true }
            : found with { ReviewReason = "a null dictionary would throw another exception" };
    }

    /// <summary>The compiler's warning about a receiver would turn into another one, about an argument.</summary>
    private static string? NullWarning(Lookup lookup, RuleContext context)
    {
        var (dictionary, model) = (lookup.Entry.Collection.Written(), lookup.Call.SemanticModel!);
        return model.GetNullableContext(dictionary.SpanStart).WarningsEnabled()
            && model.GetTypeInfo(dictionary).Nullability.FlowState == NullableFlowState.MaybeNull
            ? $"the compiler would warn that {dictionary.Quote()} may be null"
            : NullableWarnings.ReviewReason(lookup.Statement, context);
    }

    /// <summary>
    /// <c>GetValueRefOrAddDefault</c> rejects a null key and then dereferences the dictionary. The dictionary's own
    /// methods do that in the other order, and <c>GetValueOrDefault</c> rejects a null dictionary as an argument.
    /// </summary>
    private static bool MayThrowDifferently(Lookup lookup) =>
        !EntryValues.IsNotNull(lookup.Entry.Collection, lookup.Call)
        && (lookup.Call.Instance is null || !EntryValues.IsNotNull(lookup.Entry.Key, lookup.Call));
}
